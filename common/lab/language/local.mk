libcommon_a_SOURCES += \
	common/lab/language/advice.c \
	common/lab/language/arithmetic.h \
	common/lab/language/compiler.c common/lab/language/compiler.h \
	common/lab/language/constants.c common/lab/language/constants.h \
	common/lab/language/distinctions.c common/lab/language/distinctions.h \
	common/lab/language/hints.c common/lab/language/hints.h \
	common/lab/language/link.c \
	common/lab/language/nodes.c \
	common/lab/language/note.h \
	common/lab/language/parse_action.c \
	common/lab/language/parse_amount.c \
	common/lab/language/parse_bets.c \
	common/lab/language/parse_change.c \
	common/lab/language/parse_condition.c \
	common/lab/language/parse_list.c \
	common/lab/language/parse_moment.c \
	common/lab/language/parse_name.c \
	common/lab/language/parse_value.c \
	common/lab/language/parser.h \
	common/lab/language/phrasebook.c common/lab/language/phrasebook.h \
	common/lab/language/program.h \
	common/lab/language/resolve.c \
	common/lab/language/scanner.c common/lab/language/scanner.h

dist_man_MANS += man/dice-strategy.5

unit_tests += tests/unit/strategy_language
tests_unit_strategy_language_SOURCES = $(unit_main) $(strategy_runner) tests/unit/strategy_language.c
tests_unit_strategy_language_LDADD = $(unit_libs)

fuzzers += tests/fuzz/strategy
tests_fuzz_strategy_SOURCES = tests/fuzz/strategy.c
tests_fuzz_strategy_LDFLAGS = $(fuzz_flags)
EXTRA_DIST += tests/fuzz/strategy.seeds
