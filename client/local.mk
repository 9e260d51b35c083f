libclient_a_SOURCES += \
	client/command.h \
	client/commands/commands.h \
	client/commands/history.c \
	client/commands/host.c \
	client/commands/merge.c \
	client/commands/play.c \
	client/commands/tables.c \
	client/commands/verify.c \
	client/complain.c client/complain.h \
	client/duel/bluff_text.c client/duel/bluff_text.h \
	client/duel/chart.c \
	client/duel/duel.c client/duel/duel.h \
	client/duel/narrator.c client/duel/narrator.h \
	client/duel/pictures.c client/duel/pictures.h \
	client/duel/questions.c client/duel/questions.h \
	client/duel/results.c client/duel/results.h \
	client/duel/round_keys.c client/duel/round_keys.h \
	client/duel/screen.c client/duel/screen.h \
	client/duel/side.c client/duel/side.h \
	client/duel/ante.c client/duel/ante.h \
	client/game.h \
	client/game_list.c \
	client/input_file.c client/input_file.h \
	client/log_file.c client/log_file.h \
	client/loop.c client/loop.h \
	client/player/arrival.c client/player/arrival.h \
	client/player/dialogue.c client/player/dialogue.h \
	client/player/player.c client/player/player.h \
	client/player/roster.c client/player/roster.h \
	client/query.c client/query.h \
	client/record/checker.c client/record/checker.h \
	client/record/stored_game.c client/record/stored_game.h \
	client/saved/line_file.c client/saved/line_file.h \
	client/saved/recent_games.c client/saved/recent_games.h \
	client/saved/seat_file.c client/saved/seat_file.h \
	client/shards/part_file.c client/shards/part_file.h \
	client/shards/part_set.c client/shards/part_set.h \
	client/style.c client/style.h \
	client/terminal/console.c client/terminal/console.h \
	client/terminal/editing_reader.c \
	client/terminal/plain_reader.c \
	client/terminal/reader.h \
	client/terms.c client/terms.h \
	client/typeset.c client/typeset.h \
	client/visit/announcer.c client/visit/announcer.h \
	client/visit/between_games.c client/visit/between_games.h \
	client/visit/client_seat.c client/visit/client_seat.h \
	client/visit/game_loop.c client/visit/game_loop.h \
	client/visit/guests.c client/visit/guests.h \
	client/visit/held_seats.c client/visit/held_seats.h \
	client/visit/invitation.c client/visit/invitation.h \
	client/visit/keyboard.c client/visit/keyboard.h \
	client/visit/seat_names.c client/visit/seat_names.h \
	client/visit/sitting.c client/visit/sitting.h \
	client/visit/standings.c client/visit/standings.h \
	client/visit/visit.c client/visit/visit.h \
	client/wording.c client/wording.h

bin_PROGRAMS += dice
dice_SOURCES = client/main.c
client_libs = libclient.a libos.a $(LDADD) $(UV_LIBS) $(EDIT_LIBS) $(WEB_LIBS)
dice_LDADD = $(client_libs)

unit_tests += tests/unit/player
tests_unit_player_SOURCES = $(unit_main) tests/unit/player.c
tests_unit_player_LDADD = $(client_libs) $(CHECK_LIBS)
