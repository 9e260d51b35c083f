libclient_a_SOURCES += \
	client/command.h \
	client/commands/chart.c \
	client/commands/commands.h \
	client/commands/game_flags.c client/commands/game_flags.h \
	client/commands/held_seats.c client/commands/held_seats.h \
	client/commands/history.c \
	client/commands/host.c \
	client/commands/merge.c \
	client/commands/play.c \
	client/commands/resume.c \
	client/commands/tables.c \
	client/commands/verify.c \
	client/complain.c client/complain.h \
	client/duel/after_game.c client/duel/after_game.h \
	client/duel/announcer.c client/duel/announcer.h \
	client/duel/bluff_text.c client/duel/bluff_text.h \
	client/duel/bookkeeping.c client/duel/bookkeeping.h \
	client/duel/client_game.c client/duel/client_game.h \
	client/duel/client_seat.c client/duel/client_seat.h \
	client/duel/game_loop.c client/duel/game_loop.h \
	client/duel/invitation.c client/duel/invitation.h \
	client/duel/keyboard.c client/duel/keyboard.h \
	client/duel/narrator.c client/duel/narrator.h \
	client/duel/pictures.c client/duel/pictures.h \
	client/duel/questions.c client/duel/questions.h \
	client/duel/results.c client/duel/results.h \
	client/duel/seat_names.c client/duel/seat_names.h \
	client/duel/shared_solver.c client/duel/shared_solver.h \
	client/duel/slash_commands.c client/duel/slash_commands.h \
	client/duel/status_line.c client/duel/status_line.h \
	client/duel/turns.c client/duel/turns.h \
	client/input_file.c client/input_file.h \
	client/typeset.c client/typeset.h \
	client/log_file.c client/log_file.h \
	client/loop.c client/loop.h \
	client/player/arrival.c client/player/arrival.h \
	client/player/events.c client/player/events.h \
	client/player/notices.c client/player/notices.h \
	client/player/player.c client/player/player.h \
	client/player/state.c client/player/state.h \
	client/player/timeouts.c client/player/timeouts.h \
	client/query.c client/query.h \
	client/record/checker.c client/record/checker.h \
	client/record/record_file.c client/record/record_file.h \
	client/record/stored_game.c client/record/stored_game.h \
	client/saved/line_file.c client/saved/line_file.h \
	client/saved/recent_games.c client/saved/recent_games.h \
	client/saved/round_keys.c client/saved/round_keys.h \
	client/saved/seat_file.c client/saved/seat_file.h \
	client/saved/seat_format.c client/saved/seat_format.h \
	client/shards/part_file.c client/shards/part_file.h \
	client/shards/part_set.c client/shards/part_set.h \
	client/style.c client/style.h \
	client/terminal/console.c client/terminal/console.h \
	client/terminal/editing_reader.c \
	client/terminal/key.c client/terminal/key.h \
	client/terminal/plain_reader.c \
	client/terminal/progress.c client/terminal/progress.h \
	client/terminal/reader.h \
	client/wording.c client/wording.h

bin_PROGRAMS += dice
dice_SOURCES = client/main.c
dice_LDADD = libclient.a libos.a $(LDADD) $(UV_LIBS) $(EDIT_LIBS) $(WEB_LIBS)

unit_tests += tests/unit/player
tests_unit_player_SOURCES = $(unit_main) tests/unit/player.c
tests_unit_player_LDADD = libclient.a $(unit_libs)
