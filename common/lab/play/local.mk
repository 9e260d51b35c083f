libcommon_a_SOURCES += \
	common/lab/play/actions.c common/lab/play/actions.h \
	common/lab/play/bet_lines.c common/lab/play/bet_lines.h \
	common/lab/play/changes.c common/lab/play/changes.h \
	common/lab/play/evaluate.c common/lab/play/evaluate.h \
	common/lab/play/evening.h \
	common/lab/play/findings.c common/lab/play/findings.h \
	common/lab/play/interpreter.c common/lab/play/interpreter.h \
	common/lab/play/leeway.c common/lab/play/leeway.h \
	common/lab/play/outlook.c common/lab/play/outlook.h \
	common/lab/play/packed_state.c common/lab/play/packed_state.h \
	common/lab/play/prospect.c common/lab/play/prospect.h \
	common/lab/play/state_set.c common/lab/play/state_set.h \
	common/lab/play/subject.c common/lab/play/subject.h \
	common/lab/play/turn.h

unit_tests += tests/unit/strategy_machine
tests_unit_strategy_machine_SOURCES = $(unit_main) $(strategy_samples) tests/unit/strategy_machine.c
tests_unit_strategy_machine_LDADD = $(unit_libs)

unit_tests += tests/unit/strategy_prospect
tests_unit_strategy_prospect_SOURCES = $(unit_main) $(strategy_samples) tests/unit/strategy_prospect.c
tests_unit_strategy_prospect_LDADD = $(unit_libs)
