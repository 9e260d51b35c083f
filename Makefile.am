# One Makefile for the whole tree: each folder's local.mk adds to the lists that start here.

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE -DPKGDATADIR='"$(pkgdatadir)"' \
	$(UV_CFLAGS) $(CJSON_CFLAGS) $(SODIUM_CFLAGS) $(SQLITE_CFLAGS) $(EDIT_CFLAGS) $(CHECK_CFLAGS) \
	$(WEB_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNING_CFLAGS)
ARFLAGS = cr
LDADD = libcommon.a $(CJSON_LIBS) $(SODIUM_LIBS)

bin_PROGRAMS =
noinst_LIBRARIES = libcommon.a libclient.a
libcommon_a_SOURCES =
libclient_a_SOURCES =
dist_man_MANS =
EXTRA_DIST = LICENSE README.md docs protocol scripts package.json package-lock.json \
	web/types.d.ts web/craps/types.d.ts
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror

# Built on demand, and run by "make check", "make bench" and "make fuzz".
unit_tests =
benchmarks =
fuzzers =

# These build without running.
check-programs: all $(check_PROGRAMS)
bench-programs: all $(benchmarks)
.PHONY: check-programs bench-programs

include common/base/local.mk
include common/craps/local.mk
include common/craps/game/local.mk
include common/craps/table/local.mk
include common/duel/local.mk
include common/lab/local.mk
include common/lab/language/local.mk
include common/lab/play/local.mk
include common/lab/seat/local.mk
include strategies/local.mk
include os/local.mk
include web/local.mk
include server/local.mk
include client/local.mk
include client/craps/local.mk
include client/lab/local.mk
include client/net/local.mk
include packaging/local.mk
include tests/simulation/local.mk
include tests/local.mk
