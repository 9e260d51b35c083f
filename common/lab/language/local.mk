libcommon_a_SOURCES += \
	common/lab/language/advice.c \
	common/lab/language/arithmetic.h \
	common/lab/language/arrange.c \
	common/lab/language/compiler.c common/lab/language/compiler.h \
	common/lab/language/constants.c common/lab/language/constants.h \
	common/lab/language/distinctions.c common/lab/language/distinctions.h \
	common/lab/language/examples.c common/lab/language/examples.h \
	common/lab/language/explain_request.c common/lab/language/explain_request.h \
	common/lab/language/explanation.h \
	common/lab/language/note.h \
	common/lab/language/parse_bets.c \
	common/lab/language/parse_change.c \
	common/lab/language/parse_condition.c \
	common/lab/language/parse_name.c \
	common/lab/language/parse_sentence.c \
	common/lab/language/parse_value.c \
	common/lab/language/parse_wager.c \
	common/lab/language/parser.c common/lab/language/parser.h \
	common/lab/language/program.h \
	common/lab/language/read_back.c \
	common/lab/language/resolve.c \
	common/lab/language/schedule.c \
	common/lab/language/tokens.c common/lab/language/tokens.h \
	common/lab/language/word_table.h

dist_man_MANS += man/dice-strategy.5

unit_tests += tests/unit/strategy_language
tests_unit_strategy_language_SOURCES = $(unit_main) $(strategy_runner) tests/unit/strategy_language.c
tests_unit_strategy_language_LDADD = $(unit_libs)

strategy_sameness = tests/unit/strategy_sameness.c tests/unit/strategy_sameness.h

unit_tests += tests/unit/strategy_reading
tests_unit_strategy_reading_SOURCES = $(unit_main) $(strategy_sameness) $(strategy_samples) \
	tests/unit/strategy_reading.c
tests_unit_strategy_reading_LDADD = $(unit_libs)

fuzzers += tests/fuzz/strategy
tests_fuzz_strategy_SOURCES = $(strategy_sameness) tests/fuzz/strategy.c
tests_fuzz_strategy_LDFLAGS = $(fuzz_flags)
EXTRA_DIST += tests/fuzz/strategy.seeds
