libcommon_a_SOURCES += \
	common/craps/house.c common/craps/house.h \
	common/craps/log/columns.c common/craps/log/columns.h \
	common/craps/log/counts.c common/craps/log/counts.h \
	common/craps/log/dice_list.c common/craps/log/dice_list.h \
	common/craps/log/fairness.c common/craps/log/fairness.h \
	common/craps/log/given_dice.c common/craps/log/given_dice.h \
	common/craps/log/header.c common/craps/log/header.h \
	common/craps/log/role.c common/craps/log/role.h \
	common/craps/log/json.c common/craps/log/json.h \
	common/craps/log/log.c common/craps/log/log.h \
	common/craps/log/rows.c common/craps/log/rows.h \
	common/craps/log/sequence.c common/craps/log/sequence.h \
	common/craps/report/engine.c common/craps/report/engine.h \
	common/craps/report/generator.h \
	common/craps/report/kernel.c common/craps/report/kernel.h \
	common/craps/report/kernels/avx2.c \
	common/craps/report/kernels/avx512.c \
	common/craps/report/kernels/body.h \
	common/craps/report/kernels/breakdown.h \
	common/craps/report/kernels/circuit.h \
	common/craps/report/kernels/counter.h \
	common/craps/report/kernels/portable.c \
	common/craps/report/kernels/streams.h \
	common/craps/report/kernels/word.h \
	common/craps/report/report.c common/craps/report/report.h \
	common/craps/report/request.c common/craps/report/request.h \
	common/craps/report/rounds.c common/craps/report/rounds.h \
	common/craps/report/shard.c common/craps/report/shard.h \
	common/craps/report/simulation.c common/craps/report/simulation.h \
	common/craps/report/statistics.c common/craps/report/statistics.h \
	common/craps/report/sums.c common/craps/report/sums.h \
	common/craps/pass_line.c common/craps/pass_line.h

unit_tests += tests/unit/craps_log
tests_unit_craps_log_SOURCES = $(unit_main) tests/unit/craps_log.c
tests_unit_craps_log_LDADD = $(unit_libs)

unit_tests += tests/unit/craps_engine
tests_unit_craps_engine_SOURCES = $(unit_main) tests/unit/craps_engine.c
tests_unit_craps_engine_LDADD = $(unit_libs)

unit_tests += tests/unit/craps_simulation
tests_unit_craps_simulation_SOURCES = $(unit_main) tests/unit/craps_simulation.c
tests_unit_craps_simulation_LDADD = $(unit_libs)

unit_tests += tests/unit/craps_statistics
tests_unit_craps_statistics_SOURCES = $(unit_main) tests/unit/craps_statistics.c
tests_unit_craps_statistics_LDADD = $(unit_libs)

benchmarks += tests/bench/craps
tests_bench_craps_SOURCES = tests/bench/craps.c tests/bench/yardstick.c tests/bench/yardstick.h

fuzzers += tests/fuzz/dice_file
tests_fuzz_dice_file_SOURCES = tests/fuzz/dice_file.c
tests_fuzz_dice_file_LDFLAGS = $(fuzz_flags)

EXTRA_DIST += tests/fuzz/dice_file.seeds tests/kernels/play_seed.c
