libcommon_a_SOURCES += \
	common/duel/audit/audit.c common/duel/audit/audit.h \
	common/duel/audit/witness.c common/duel/audit/witness.h \
	common/duel/bot/bot.c common/duel/bot/bot.h \
	common/duel/bot/history_text.c common/duel/bot/history_text.h \
	common/duel/bot/level.c common/duel/bot/level.h \
	common/duel/bot/policy.c common/duel/bot/policy.h \
	common/duel/bot/review.c common/duel/bot/review.h common/duel/bot/review_text.c \
	common/duel/bot/review_simulation.c \
	common/duel/bot/solver.c common/duel/bot/solver.h \
	common/duel/bot/tree.c common/duel/bot/tree.h \
	common/duel/game_type.c common/duel/game_type.h \
	common/duel/rules/betting.c common/duel/rules/betting.h \
	common/duel/rules/bluff.c common/duel/rules/bluff.h \
	common/duel/rules/classic.c common/duel/rules/classic.h \
	common/duel/rules/event.c common/duel/rules/event.h \
	common/duel/rules/game.c common/duel/rules/game.h \
	common/duel/rules/referee.c common/duel/rules/referee.h \
	common/duel/rules/rules.c common/duel/rules/rules.h \
	common/duel/wire/events.c common/duel/wire/events.h

unit_tests += tests/unit/bot_solver
tests_unit_bot_solver_SOURCES = $(unit_main) tests/unit/bot_solver.c \
	tests/unit/bot_reference.c tests/unit/bot_reference.h
tests_unit_bot_solver_LDADD = $(unit_libs)

bot_match = tests/unit/bot_match.c tests/unit/bot_match.h

unit_tests += tests/unit/bot_play
tests_unit_bot_play_SOURCES = $(unit_main) $(bot_match) tests/unit/bot_play.c
tests_unit_bot_play_LDADD = $(unit_libs)

unit_tests += tests/unit/bot_review
tests_unit_bot_review_SOURCES = $(unit_main) $(bot_match) tests/unit/bot_review.c
tests_unit_bot_review_LDADD = $(unit_libs)

benchmarks += tests/bench/solver
tests_bench_solver_SOURCES = tests/bench/solver.c tests/bench/yardstick.c tests/bench/yardstick.h
