libclient_a_SOURCES += \
	client/lab/answer_view.c \
	client/lab/command.h \
	client/lab/comparison_view.c \
	client/lab/experiment.c client/lab/experiment.h \
	client/lab/library.c client/lab/library.h \
	client/lab/odds_command.c \
	client/lab/ranking_view.c \
	client/lab/remarks_view.c \
	client/lab/replay_view.c \
	client/lab/reply.c client/lab/reply.h \
	client/lab/strategy_command.c \
	client/lab/trip_command.c \
	client/lab/vary_flag.c client/lab/vary_flag.h \
	client/lab/views.h
