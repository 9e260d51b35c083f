# The server without its sockets, clock and disk.
simulated_server = $(unit_main) \
	tests/simulation/cable.c tests/simulation/cable.h \
	tests/simulation/chance.c tests/simulation/chance.h \
	tests/simulation/host.c tests/simulation/host.h \
	tests/simulation/require.h

unit_tests += tests/simulation/games
tests_simulation_games_SOURCES = $(simulated_server) \
	tests/simulation/disk.c tests/simulation/disk.h \
	tests/simulation/games.c \
	tests/simulation/ledger.c tests/simulation/ledger.h \
	tests/simulation/actor.c tests/simulation/actor.h \
	tests/simulation/habits.c tests/simulation/habits.h \
	tests/simulation/world.c tests/simulation/world.h
tests_simulation_games_LDADD = $(server_libs) $(CHECK_LIBS)

unit_tests += tests/simulation/real_clients
tests_simulation_real_clients_SOURCES = $(simulated_server) \
	tests/simulation/disk.c tests/simulation/disk.h \
	tests/simulation/real_client.c tests/simulation/real_client.h \
	tests/simulation/real_clients.c
tests_simulation_real_clients_LDADD = $(client_libs) $(server_libs) $(CHECK_LIBS)

unit_tests += tests/simulation/evenings
tests_simulation_evenings_SOURCES = $(simulated_server) \
	tests/simulation/disk.c tests/simulation/disk.h \
	tests/simulation/evenings.c \
	tests/simulation/regular.c tests/simulation/regular.h
tests_simulation_evenings_LDADD = $(server_libs) $(CHECK_LIBS)

talkers = tests/simulation/talker.c tests/simulation/talker.h

unit_tests += tests/simulation/guest_clocks
tests_simulation_guest_clocks_SOURCES = $(simulated_server) $(talkers) \
	tests/simulation/guest_clocks.c
tests_simulation_guest_clocks_LDADD = $(server_libs) $(CHECK_LIBS)

unit_tests += tests/simulation/clocks
tests_simulation_clocks_SOURCES = $(simulated_server) $(talkers) tests/simulation/clocks.c
tests_simulation_clocks_LDADD = $(server_libs) $(CHECK_LIBS)

unit_tests += tests/simulation/limits
tests_simulation_limits_SOURCES = $(simulated_server) tests/simulation/limits.c
tests_simulation_limits_LDADD = $(server_libs) $(CHECK_LIBS)

unit_tests += tests/unit/quota
tests_unit_quota_SOURCES = $(unit_main) tests/unit/quota.c
tests_unit_quota_LDADD = $(server_libs) $(CHECK_LIBS)

fuzzers += tests/fuzz/craps_report tests/fuzz/events tests/fuzz/requests tests/fuzz/typed
EXTRA_DIST += tests/fuzz/craps_report.seeds tests/fuzz/events.seeds \
	tests/fuzz/requests.seeds tests/fuzz/typed.seeds
tests_fuzz_craps_report_SOURCES = tests/fuzz/craps_report.c tests/fuzz/property.h
tests_fuzz_craps_report_LDFLAGS = $(fuzz_flags)
tests_fuzz_events_SOURCES = tests/fuzz/events.c tests/fuzz/property.h
tests_fuzz_events_LDFLAGS = $(fuzz_flags)
tests_fuzz_requests_SOURCES = tests/fuzz/requests.c tests/fuzz/property.h
tests_fuzz_requests_LDFLAGS = $(fuzz_flags)
tests_fuzz_typed_SOURCES = tests/fuzz/typed.c tests/fuzz/property.h
tests_fuzz_typed_LDFLAGS = $(fuzz_flags)
tests_fuzz_typed_LDADD = libos.a $(LDADD)

list-fuzzers:
	@echo $(fuzzers)

.PHONY: list-fuzzers
