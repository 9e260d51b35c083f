libcommon_a_SOURCES += \
	common/lab/play/actions.c common/lab/play/actions.h \
	common/lab/play/betting.c common/lab/play/betting.h \
	common/lab/play/changes.c common/lab/play/changes.h \
	common/lab/play/evaluate.c common/lab/play/evaluate.h \
	common/lab/play/evening.h \
	common/lab/play/findings.c common/lab/play/findings.h \
	common/lab/play/interpreter.c common/lab/play/interpreter.h \
	common/lab/play/leeway.c common/lab/play/leeway.h \
	common/lab/play/lists.c common/lab/play/lists.h \
	common/lab/play/outlook.c common/lab/play/outlook.h \
	common/lab/play/state.c common/lab/play/state.h \
	common/lab/play/state_set.c common/lab/play/state_set.h \
	common/lab/play/subject.c common/lab/play/subject.h \
	common/lab/play/turn.h

unit_tests += tests/unit/strategy_machine
tests_unit_strategy_machine_SOURCES = $(unit_main) $(strategy_samples) tests/unit/strategy_machine.c
tests_unit_strategy_machine_LDADD = $(unit_libs)
