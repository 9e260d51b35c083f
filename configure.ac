AC_PREREQ([2.69])
AC_INIT([dice], [1.2.0])
AC_CONFIG_SRCDIR([common/base/simulation.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_HEADER([sys/queue.h], [],
  [AC_MSG_ERROR([sys/queue.h is missing (Alpine: bsd-compat-headers; Void: musl-legacy-compat)])])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install it, then run autoreconf again])])
PKG_PROG_PKG_CONFIG

dnl DICE_LIBRARY(PREFIX, MODULE, DEBIAN-PACKAGE) notes a missing library, so that one run names them all.
AC_DEFUN([DICE_LIBRARY], [PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing
  $2 (Debian and Ubuntu: $3)"])])
missing=
DICE_LIBRARY([UV], [libuv >= 1.41], [libuv1-dev])
DICE_LIBRARY([CJSON], [libcjson >= 1.7.13], [libcjson-dev])
DICE_LIBRARY([SODIUM], [libsodium], [libsodium-dev])
DICE_LIBRARY([SQLITE], [sqlite3 >= 3.37], [libsqlite3-dev])
DICE_LIBRARY([EDIT], [libedit], [libedit-dev])
DICE_LIBRARY([SSL], [openssl >= 1.1.1], [libssl-dev])
DICE_LIBRARY([QR], [libqrencode], [libqrencode-dev])
dnl These two come without a pkg-config file. Where there is no llhttp, its forerunner does.
AC_CHECK_LIB([wslay], [wslay_event_recv], [:], [missing="$missing
  wslay (Debian and Ubuntu: libwslay-dev)"])
PKG_CHECK_MODULES([HTTP], [libllhttp], [AC_DEFINE([HAVE_LLHTTP])],
  [AC_CHECK_LIB([http_parser], [http_parser_execute], [HTTP_LIBS=-lhttp_parser], [missing="$missing
  llhttp or http-parser (Debian and Ubuntu: libllhttp-dev or libhttp-parser-dev)"])])
AC_SUBST([WEB_CFLAGS], ["$SSL_CFLAGS $QR_CFLAGS $HTTP_CFLAGS"])
AC_SUBST([WEB_LIBS], ["$SSL_LIBS $QR_LIBS $HTTP_LIBS -lwslay"])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])

dnl Only "make check" needs these, and it says so when they are absent.
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
-Wmissing-prototypes -Wold-style-definition -Wwrite-strings -Wformat=2 -Wundef -Wvla"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
