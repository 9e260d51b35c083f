libcommon_a_SOURCES += \
	common/craps/table/bet.c common/craps/table/bet.h \
	common/craps/table/bet_json.c common/craps/table/bet_json.h \
	common/craps/table/bet_text.c common/craps/table/bet_text.h \
	common/craps/table/casino.c common/craps/table/casino.h \
	common/craps/table/dealer.c common/craps/table/dealer.h \
	common/craps/table/edge.c common/craps/table/edge.h \
	common/craps/table/felt.c common/craps/table/felt.h \
	common/craps/table/fraction.c common/craps/table/fraction.h \
	common/craps/table/layout.c common/craps/table/layout.h \
	common/craps/table/roll.h \
	common/craps/table/settle.c common/craps/table/settle.h \
	common/craps/table/slots.h

unit_tests += tests/unit/strategy_casino
tests_unit_strategy_casino_SOURCES = $(unit_main) $(strategy_runner) tests/unit/strategy_casino.c
tests_unit_strategy_casino_LDADD = $(unit_libs)

unit_tests += tests/unit/dealer
tests_unit_dealer_SOURCES = $(unit_main) tests/unit/dealer.c
tests_unit_dealer_LDADD = $(unit_libs)
