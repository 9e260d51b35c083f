# The craps report: its rules and kernels, its command, and their tests.

libcommon_a_SOURCES += \
	common/craps/dice_list.c common/craps/dice_list.h \
	common/craps/generator.h \
	common/craps/rules.c common/craps/rules.h

unit_tests += tests/unit/craps_dice_list
tests_unit_craps_dice_list_SOURCES = $(unit_main) tests/unit/craps_dice_list.c
tests_unit_craps_dice_list_LDADD = $(unit_libs)
