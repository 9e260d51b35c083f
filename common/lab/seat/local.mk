libcommon_a_SOURCES += \
	common/lab/seat/advice_requests.c common/lab/seat/advice_requests.h \
	common/lab/seat/coach.c common/lab/seat/coach.h \
	common/lab/seat/game_type.c common/lab/seat/game_type.h \
	common/lab/seat/orders.c common/lab/seat/orders.h \
	common/lab/seat/reckoning.c common/lab/seat/reckoning.h \
	common/lab/seat/system.c common/lab/seat/system.h
