libcommon_a_SOURCES += \
	common/lab/answer/distribution.c common/lab/answer/distribution.h \
	common/lab/answer/exact.c \
	common/lab/answer/fan.c common/lab/answer/fan.h \
	common/lab/answer/histogram.c common/lab/answer/histogram.h \
	common/lab/answer/lineup.c common/lab/answer/lineup.h \
	common/lab/answer/moments.c common/lab/answer/moments.h \
	common/lab/answer/packing.c common/lab/answer/packing.h \
	common/lab/answer/ranking.c common/lab/answer/ranking.h \
	common/lab/answer/replay.c common/lab/answer/replay.h \
	common/lab/answer/sampled.c \
	common/lab/answer/summary.c common/lab/answer/summary.h \
	common/lab/bookmark.c common/lab/bookmark.h \
	common/lab/case.c common/lab/case.h \
	common/lab/engine/chain.c common/lab/engine/chain.h \
	common/lab/engine/lane_kernel.c common/lab/engine/lane_kernel.h \
	common/lab/engine/lanes.c common/lab/engine/lanes.h \
	common/lab/engine/machine.c common/lab/engine/machine.h \
	common/lab/engine/sampler.c common/lab/engine/sampler.h \
	common/lab/engine/calculation.c common/lab/engine/calculation.h \
	common/lab/engine/split.c common/lab/engine/split.h \
	common/lab/engine/step.c common/lab/engine/step.h \
	common/lab/engine/trial.h \
	common/lab/figure.c common/lab/figure.h \
	common/lab/odds_simulation.c \
	common/lab/request.c common/lab/request.h \
	common/lab/simulation.h \
	common/lab/strategy_simulation.c \
	common/lab/trip/question.c common/lab/trip/question.h \
	common/lab/trip/search.c common/lab/trip/search.h \
	common/lab/trip/staking.c common/lab/trip/staking.h \
	common/lab/trip_simulation.c \
	common/lab/variation.c common/lab/variation.h

# A server plans trips with no files beside it, so it has the strategies built in.
nodist_libcommon_a_SOURCES = common/lab/trip/built_in.c
DISTCLEANFILES = common/lab/trip/built_in.c
common/lab/trip/built_in.c: common/lab/trip/embed.sh $(dist_strategies_DATA) $(dist_trip_DATA)
	$(AM_V_GEN)$(MKDIR_P) common/lab/trip && \
	$(SHELL) $(srcdir)/common/lab/trip/embed.sh $(srcdir) $(dist_strategies_DATA) $(dist_trip_DATA) >$@.part && \
	mv $@.part $@
EXTRA_DIST += common/lab/trip/embed.sh

strategy_runner = tests/unit/strategy_runner.c tests/unit/strategy_runner.h

unit_tests += tests/unit/strategy_answer
tests_unit_strategy_answer_SOURCES = $(unit_main) $(strategy_runner) tests/unit/strategy_answer.c
tests_unit_strategy_answer_LDADD = $(unit_libs)

strategy_samples = tests/unit/strategy_samples.c tests/unit/strategy_samples.h

benchmarks += tests/bench/strategy
tests_bench_strategy_SOURCES = $(strategy_runner) tests/bench/strategy.c \
	tests/bench/yardstick.c tests/bench/yardstick.h

benchmarks += tests/bench/trip
tests_bench_trip_SOURCES = $(strategy_runner) tests/bench/trip.c \
	tests/bench/yardstick.c tests/bench/yardstick.h

unit_tests += tests/unit/strategy_bookmark
tests_unit_strategy_bookmark_SOURCES = $(unit_main) tests/unit/strategy_bookmark.c
tests_unit_strategy_bookmark_LDADD = $(unit_libs)
