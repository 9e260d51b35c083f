strategiesdir = $(pkgdatadir)/strategies
dist_strategies_DATA = \
	strategies/1-3-2-6.craps \
	strategies/across.craps \
	strategies/dalembert.craps \
	strategies/dont-pass.craps \
	strategies/fibonacci.craps \
	strategies/five-count.craps \
	strategies/hammerlock.craps \
	strategies/inside-regression.craps \
	strategies/inside.craps \
	strategies/iron-cross.craps \
	strategies/labouchere.craps \
	strategies/martingale.craps \
	strategies/oscars-grind.craps \
	strategies/paroli.craps \
	strategies/pass-line-odds.craps \
	strategies/pass-line.craps \
	strategies/place-6-and-8.craps \
	strategies/press-and-regress.craps \
	strategies/three-point-dolly.craps \
	strategies/three-point-molly.craps

# What "dice trip" searches.
tripdir = $(strategiesdir)/trip
dist_trip_DATA = \
	strategies/trip/bold-dont.craps \
	strategies/trip/bold-pass.craps \
	strategies/trip/careful-dont.craps \
	strategies/trip/careful-pass.craps \
	strategies/trip/flat-dont.craps \
	strategies/trip/flat-pass.craps

# The program looks for the ready strategies beside itself before it is installed.
all-local: link-strategies
link-strategies:
	@test -e strategies || ln -s $(srcdir)/strategies strategies
distclean-local: unlink-strategies
unlink-strategies:
	@test ! -h strategies || rm strategies
.PHONY: link-strategies unlink-strategies
