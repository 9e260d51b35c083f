libcommon_a_SOURCES += \
	common/craps/game/audit.c common/craps/game/audit.h \
	common/craps/game/game.c common/craps/game/game.h \
	common/craps/game/referee.c common/craps/game/referee.h \
	common/craps/game/stakes.c common/craps/game/stakes.h \
	common/craps/game/terms.c common/craps/game/terms.h \
	common/craps/game/wire.c common/craps/game/wire.h \
	common/craps/game/witness.c common/craps/game/witness.h \
	common/craps/game/event.h

craps_host = $(unit_main) tests/unit/craps_host.c tests/unit/craps_host.h

unit_tests += tests/unit/craps_table tests/unit/craps_cheats
tests_unit_craps_table_SOURCES = $(craps_host) tests/unit/craps_table.c
tests_unit_craps_table_LDADD = $(unit_libs)
tests_unit_craps_cheats_SOURCES = $(craps_host) tests/unit/craps_cheats.c
tests_unit_craps_cheats_LDADD = $(unit_libs)

unit_tests += tests/simulation/craps
tests_simulation_craps_SOURCES = $(simulated_server) \
	tests/simulation/craps.c \
	tests/simulation/disk.c tests/simulation/disk.h \
	tests/simulation/gambler.c tests/simulation/gambler.h
tests_simulation_craps_LDADD = $(server_libs) $(CHECK_LIBS)

benchmarks += tests/bench/craps_tables
tests_bench_craps_tables_SOURCES = tests/bench/craps_tables.c \
	tests/bench/load/subject.c tests/bench/load/subject.h
tests_bench_craps_tables_LDADD = $(LDADD) $(UV_LIBS)

fuzzers += tests/fuzz/craps_events
tests_fuzz_craps_events_SOURCES = tests/fuzz/craps_events.c tests/fuzz/property.h
tests_fuzz_craps_events_LDFLAGS = $(fuzz_flags)
EXTRA_DIST += tests/fuzz/craps_events.seeds
