/* Every word of the language, a row for each meaning: WORD(name, its phrases). No include guard.
 *
 * Phrases are separated by |, and the longest that fits is taken. In a phrase, a/b is either word,
 * a word with ? after it may be left out, and a hyphen is a space. The first phrase, in its first
 * and fewest words, is the one that is suggested. The parser counts on from THE, PASS, INSIDE, ACES
 * and UNTIL_POINT, so the rows after those keep their order. */

/* clang-format off */

/* These never bear meaning, so the parser does not see them. */
WORD(THE, "the")
WORD(A, "a/an")
WORD(MY, "my/your/our")
WORD(FILLER, "always/just/simply/please/also/only/too/immediately/automatically/currently/already|"
             "as well|as a? hedge|as/for insurance|to hedge|i/you/we am/are/will?|"
             "im/youre/ive/youve|"
             "basically/usually/typically/normally/really/simultaneously/obviously/ok/okay/ill/gonna|"
             "i/you/we like/want/prefer to|at the same time|"
             "to protect/cover/hedge/insure the? my/your? line/pass/it/bet/bets/them line/bet?|"
             "for protection|right away|of course|whichever/whatever comes/happens first")
WORD(EVERY_ROLL, "on/before/for? every/each single? roll|at all times|all the time|all time|continuously|"
                 "the whole/entire time")

/* Small words */
WORD(AND, "and/&")
WORD(OR, "or")
WORD(NOT, "not")
WORD(NO, "no")
WORD(TO, "to")
WORD(BY, "by")
WORD(OF, "of")
WORD(ON, "on")
WORD(FROM, "from")
WORD(FOR, "for/at/@")
WORD(WITH, "with")
WORD(IS, "is/are")
WORD(IS_NOT, "is/are not|isnt/arent")
WORD(UP, "up")
WORD(DOWN, "down")
WORD(BET, "bet")
WORD(BUT_ALONE, "but")
WORD(BETS, "bets/bet/wager/wagers/betting|hedge bet?")

/* Lines and rules */
WORD(IF, "if/when/while/whenever/anytime|each/every/any time|as long as|in case")
WORD(AFTER, "after/following")
WORD(AS_SOON_AS, "once|as soon as")
WORD(WAIT, "wait for/until/till?|watch/look for|watch/wait until/till/to see|hold off until")
WORD(BEFORE_BETTING, "before betting/starting/playing|before bet|first")
WORD(UNLESS, "unless|except when/if")
WORD(UNTIL, "until/till")
WORD(THEN, "then|and then|and? after that|afterwards/thereafter|and? from there/then on?|"
           "after which")
WORD(OTHERWISE, "otherwise/else")
WORD(END, "end")
WORD(ARROW, "= >|>|=")
WORD(NUMBERED, "step/rule")
WORD(LEAD_IN, "now/next/first/finally/play/make/keep/maintain/use/do/have/continuous|"
              "start/begin/open/starting off/out? with/by/at/on?|hedge it? with?|"
              "keep/continue making/betting|so/and|follow it/that? up? with|go with?|stick with|"
              "lets|continue to|keep on|use/with winnings/payout/profit to?|bet")
WORD(SMALL_IN_TITLE, "and/or/of/on/with/to/for/in/n/by/from/at/vs")
WORD(TITLE, "system/strategy/method")
WORD(GREETING, "hey/hi/hello/welcome/today/heres/here")
WORD(KNOWN_TITLE, "iron cross|molly/dolly/hammerlock")
WORD(KNOWN_PROGRESSION, "martingale/paroli/fibonacci/dalembert/labouchere/oscars/cancellation")
WORD(MARTINGALE, "martingale system/progression/style?")
WORD(DALEMBERT, "dalembert system/progression/style?")
WORD(STARTING_AT, "starting/start/beginning at/with/from|base bet/unit? of/is?")

/* Bets, in the order of enum bet_kind */
WORD(PASS, "pass line?|line|front line|pl|pass side|pass line side")
WORD(DONT_PASS, "dont-pass line/bar?|do not pass line?|dp|dont pass? side|dont/donts")
WORD(COME, "come")
WORD(DONT_COME, "dont-come|do not come|dc|dont comes")
WORD(PASS_ODDS, "odds pass|odds on/behind? pass line?|pass line? odds")
WORD(DONT_PASS_ODDS, "odds dont-pass|odds on/behind? dont pass line?|dont pass line? odds|dp odds")
WORD(COME_ODDS, "odds come|odds on/behind come|come bet? odds")
WORD(DONT_COME_ODDS, "odds dont-come|odds on/behind dont come|dont come odds|dc odds")
WORD(PUT, "put")
WORD(PLACE, "place")
WORD(BUY, "buy")
WORD(LAY, "lay")
WORD(BIG, "big")
WORD(HARD, "hard way?")
WORD(FIELD, "field")
WORD(ANY_SEVEN, "any-seven|any 7|big red")
WORD(ANY_CRAPS, "any-craps|crap/craps check")
WORD(TWO, "two/aces|snake eyes")
WORD(THREE, "three|ace deuce")
WORD(ELEVEN, "eleven|yo eleven/11?")
WORD(TWELVE, "twelve/boxcars/midnight")
WORD(HORN, "horn")
WORD(WORLD, "world/whirl")
WORD(C_AND_E, "c-and-e|c & e|ce")
WORD(HOP, "hop/hopping")
WORD(FIRE, "fire")
WORD(SMALL, "small|all small")
WORD(TALL, "tall|all tall")
WORD(ALL, "all|make em/them all")
WORD(PLACE_TO_LOSE, "place to lose|dont place")
WORD(HORN_HIGH, "horn high")
WORD(HI_LO, "hi-lo|hi/high low")
WORD(HOP_SEVENS, "hop the 7 s|hop/hopping sevens|hopping 7 s")

/* Sets of bets */
WORD(INSIDE, "inside numbers?|all/each/every/any of? inside number/numbers?")
WORD(OUTSIDE, "outside numbers?|all/each/every/any of? outside number/numbers?")
WORD(ACROSS, "across board?|all six? box/place? numbers|box numbers")
WORD(EVERY_NUMBER, "every number|every box number|all ten numbers|all way across")
WORD(HARDWAYS, "the hardways|all of? four/4? hard ways|hard ways")
WORD(EACH_HARDWAY, "each/every of? four? hard way/ways")
WORD(A_HARDWAY, "hard way")
WORD(POINTS_HARDWAY, "matching/corresponding hard way/ways/number?|points hard way|"
                     "hard way that? matches/matching point")
WORD(THE_POINT, "the point|of/on/for? point number?")
WORD(NUMBER_ROLLED, "the number that hit|number that? rolled|that/same number")
WORD(TO_LOSE, "to lose")
WORD(AGAINST, "against/no/behind")
WORD(EVERYTHING, "everything|it all|all of? bets|any/every bet")
WORD(ANY, "any/either/all/both/each of?|one of")
WORD(BUT, "but/except/excluding|but not|except for|other than|apart from")
WORD(EXCEPT_POINT, "except the point|except for/on point|but? not on? point|other than point|"
                   "but/excluding/skipping/skip/minus/without point|"
                   "unless/except if/when? it/one is point|unless/except if/when? its point|"
                   "whichever is not point|but? not if/when its point|"
                   "but? not if/when it is point|"
                   "but/and? skip/skipping it/one/number/whichever? if/when/that? it/one? is point|"
                   "but/and? skip/skipping it/one/number? if/when its/thats point|"
                   "but/and? leave/leaving out/off point|but/and skip/skipping point")
WORD(WITH_POINT, "including point|point included")
WORD(NOT_OFFERED, "a bet that is not offered")
WORD(PLURAL, "s")
WORD(ACES, "aces/two/2")
WORD(ACE_DEUCE, "ace-deuce|three/3")
WORD(YO, "yo/eleven/11")
WORD(MIDNIGHT, "twelve/midnight/boxcars/12")

/* Making bets */
WORD(WAGER, "bet/wager/betting/put/place/throw/toss/add/placing/making/another|"
            "put/throw/toss up/down/out/in|risk|use|cover")
WORD(ANOTHER, "another/add")
WORD(ONTO, "on/in/onto/into/to|bet/bets on/in")
WORD(EACH, "each/apiece|a? piece|on each number/one/of|per number/bet|on both")
WORD(ON_EACH, "on each")
WORD(THAN, "than")
WORD(IN_ALL, "in all|in? total|altogether|split evenly? between them")
WORD(UNITS, "units/unit")
WORD(BASE_BET, "units/unit bet?|base/flat bet?")
WORD(TO_WIN, "to win")
WORD(DOLLARS, "dollars/dollar/bucks")
WORD(BACKED_WITH, "with|each with|backed by/with|and? back it/them/both/each? up? with|plus/+")
WORD(LAYING, "lay/laying")
WORD(IN_OR_LAY, "in/lay/of|in lay")
WORD(RESPECTIVELY, "respectively")
WORD(BACK, "take/with/add/bet/put/taking|back it/them/both/each? up? with|backed with/by|"
           "both/all with")
WORD(ODDS, "odds|free odds")
WORD(NO_ODDS, "without odds|with/take/lay? no odds|without any/taking/laying odds|"
              "never/dont take/lay odds|do not take/lay odds")
WORD(BEHIND_THEM, "on/behind it/both/them/each/all/everything|on/behind? each one?|behind line?|"
                  "on/behind all/both/each/every bet/bets|on/behind those/these bets?|"
                  "on/behind each/both/all of them/those|"
                  "behind? it? on/for any/every/all point/points")
WORD(ONCE_POINT_IS_ON, "once/when/after/if point is/gets? set/established/on|once/after point")
WORD(ON_THE_REST, "on/for all/any? other number/numbers/point/points|on/for all? others/rest|"
                  "on/for everything/anything else|elsewhere|everywhere else")
WORD(SAME, "same")
WORD(WITHHOLD, "no more?|skip/skipping|dont/never bet/play/make on?|do not bet/play/make on?|stay off")
WORD(BEHIND_LINE, "behind line")
WORD(BEHIND, "on/behind/for")
WORD(SINGLE, "single")
WORD(MAX, "max/full/maximum")
WORD(X, "x")
WORD(X_ODDS, "x/times odds")
WORD(THREE_FOUR_FIVE, "3-4-5 x/times?|3 x 4 x 5 x|345 x")
WORD(UP_TO, "up to|up? to? max/maximum of?|with max/maximum of|at most|limit of/to?|no more than|"
            "until there are|until have?|never have? more than")
WORD(AT_A_TIME, "working/going/up/out/active/established at? time/once?|at time/once|max/maximum")
WORD(WORKING, "working|on come out working")
WORD(WORKING_ON_COME_OUT, "working/work/on on/during/for come out roll/rolls?")
WORD(OFF, "off|not working")
WORD(TURN, "turn/call/leave")
WORD(BACK_ON, "back? on")
WORD(STAYS, "is/are/stay/stays/go")
WORD(AGAIN, "again|second time")
WORD(EVERY_TIME, "every/each time")
WORD(PROGRESSION, "progression of/:?|sequence/ladder of/:?|progressing/progress through?")
WORD(PROGRESSION_NOUN, "progression/sequence/system")
WORD(POSITIVE, "positive/win/winning")
WORD(NEGATIVE, "negative/loss/losing/fibonacci")
WORD(ADVANCING, "advancing/advance|moving/move/stepping/going up")

/* Changing bets */
WORD(IT, "it|number/bet/one that hit/won/hits/wins/lost|that/winning/same number/bet/one|winner|"
         "whichever one/number? hit/hits/won/wins|"
         "whatever/whichever number/one/bet? hit/hits/won/wins/rolls|number that rolled/rolls|"
         "number/bet that just? hit")
WORD(WINNER, "number/bet/one that hit/won/hits/wins|winning number/bet/one|winner|whichever|"
             "whatever")
WORD(THEM, "them all/both?|both of? bets/numbers/them?|all of them|each of them|"
           "those/these bets/numbers?")
WORD(THE_BET, "the bet|last/previous/next? bet/wager/stake size/amount?")
WORD(PRESS, "press|pressing")
WORD(FULL_PRESS, "full press|power/fully press|full/power pressing")
WORD(HALF_PRESS, "half press")
WORD(PARLAY, "parlay|parlaying")
WORD(LET, "let|letting")
WORD(RIDE, "ride")
WORD(THE_WINNINGS, "the winnings|all? winnings/payout/profit/profits/win/proceeds")
WORD(POCKET, "take/pocket/rack/bank")
WORD(SAME_BET, "same bet|bet same amount?|keep bet/it same|stay/remain same|"
               "leave it/them up/alone")
WORD(COLLECT, "collect it/winnings/payout/profit/win?|"
              "take/pocket/keep/rack winnings/payout/profit|"
              "take/pocket/keep/rack/bank/collect money/chips/cash/profits/win/wins|"
              "pocket/rack/bank it|collecting")
WORD(CHANGE, "change")
WORD(REGRESS, "regress/drop/bring/cut|come down/back|regressing/dropping")
WORD(WITH_WINNINGS, "with all? winnings/payout")
WORD(FOR_OR_UNTIL, "for/until|up to|max/maximum of?|at most")
WORD(RAISE, "raise/increase/bump|increasing/raising")
WORD(LOWER, "lower/decrease/reduce|decreasing/lowering/reducing")
WORD(GO_UP, "go/move/step up")
WORD(GO_DOWN, "go/move/step/drop down")
WORD(DOWN_TO, "to|back/down/up to|back down/up to")
WORD(MOVE, "move")
WORD(TAKE_DOWN, "take down|pull down/off/back?|take off|remove|pick up|come down|taking down|"
                "do not replace|dont/never replace")
WORD(TAKE, "take/bring|taking")
WORD(TAKEN_DOWN, "down/off/back")
WORD(UNTIL_POINT, "until the next point|until/till next/new? point is set/established")
WORD(UNTIL_SHOOTER, "until the next shooter|until/till next/new shooter|until/till seven/7 out|"
                    "until shooter sevens out|for rest of this/that? shooter/shooters/hand/roll|"
                    "for this/that shooter|and? wait for/until next/new shooter|"
                    "and? wait for seven/7 out|and? start over/again with/on next/new shooter|"
                    "until/till 7/seven|until/till next/new roller|until/till hand/roll is over|"
                    "until/till next come out after seven/7 out|against him/her/them/shooter|"
                    "against/on this/that shooter|until/till he/she/they seven/sevens out|"
                    "and? done with/for this/that? shooter")
WORD(FOR_GOOD, "for good|for rest of evening/night/session/day|permanently")
WORD(STAY_DOWN, "and? leave/keep it/them/everything/bets down/off|and? it/they? stay/stays down/off")
WORD(FOR_THE_NIGHT, "for night/day/evening/session/today/tonight")
WORD(COUNT_APART, "count/track/treat/play? hits? on/for? each number separately/independently|"
                  "count/track/treat/play? hits? on/for? each number on its own|"
                  "count/track hits per number|each number has its own count/progression")
WORD(COUNT_TOGETHER, "count all? hits/numbers together")
WORD(DOUBLE, "double up/down?|doubling up?")
WORD(TRIPLE, "triple")
WORD(HALVE, "halve")
WORD(ADD, "add|adding")
WORD(SUBTRACT, "subtract|subtracting")
WORD(SET, "set")
WORD(RESET, "reset|resetting")
WORD(GO_BACK_TO, "go back to|go/drop/come/fall/revert? back down? to|return/revert/go/drop to|"
                 "go/drop down to|start over/again at/with/from|restart at/with/from|"
                 "going/dropping back to|returning to")
WORD(START_OVER, "start over|start again|restart|begin again|start sequence/progression over|"
                 "start all over|start from beginning/scratch/top|start over again|starting over")
WORD(FIRST_AMOUNT, "its first amount|start/beginning/base|"
                   "its/their? base/original/first/starting/initial bet/bets/amount/amounts/unit/size/stake/level/wager|"
                   "its/their? original|where started|square one|first step/level/number")
WORD(REPEAT, "repeat cycle/sequence?|rinse and repeat|and? so on/forth|keep? alternating|"
             "and? keep repeating|back and forth|over and over")
WORD(BOTH_STEPS, "between? collect/collecting and press/pressing|"
                 "between? press/pressing and collect/collecting")
WORD(REPLACE, "replace/rebet/replacing/rebuy|re bet|put/bet/add/make/place another/new|"
              "put up another/new")
WORD(PUT_BACK, "back up/out/on?")
WORD(AS_USUAL, "no pressing/presses/press/progression|never/dont press|do not press|"
               "flat bet/betting|wait again|do nothing|no change/changes|keep going/playing|"
               "keep collecting|let it/them work")
WORD(LEFT_ALONE, "ride/stay/work/up/alone/working/there|as is|in place")
WORD(LEAVE, "let/leave/keep")
WORD(COMES_DOWN, "comes/come/go/goes? down|is/are taken/pulled down")
WORD(TAKEN_DOWN_TO, "back? down to|back to")
WORD(FOR_THE_HAND, "until/till shooter/he/she/they? seven/sevens/7 out?|for rest of this? shooter/hand/roll|"
                   "from there/then on?|after that|thereafter|from there/then/here on out|"
                   "rest of way")
WORD(ONCE, "once|one/1 time")
WORD(TWICE, "twice")
WORD(FROM_NOW_ON, "from now on")
WORD(EVEN_IF_DOWN, "even if it came down")
WORD(CAP, "cap at|cap/capped bet/bets/it? at/of/is/:?|up? to? max/maximum bet? of/is/:?|up to|"
          "with max/maximum/cap bet? of|never bet/go? above/over|never? bet? no? more than|"
          "until/till its/theyre at/up to?|"
          "until/till it/they/each/bet? reaches/reach/hits/is/are/gets/get at/to?|"
          "stop pressing/doubling at|limit bet? to/of|dont/never go/bet over/above/past|"
          "dont/never exceed|not to exceed")
WORD(FLOOR, "never below|never/not go/bet/going/drop? below/under|no/not/never lower/less than|"
            "down? to? min/minimum bet? of/is/:?|with min/minimum bet? of|"
            "dont go/bet/drop below/under")
WORD(TABLE_MAXIMUM, "table max/maximum/limit")
WORD(EACH_NUMBER, "each number/one/bet?")
WORD(ALTERNATE, "alternate/alternately/alternating between?")
WORD(BET_AMOUNT, "bet/wager|make it|make next? bet")
WORD(SIT_OUT, "stop betting|sit out|no more/new bets/betting|dont bet again?|do not bet again?")
WORD(QUIT, "quit playing?|stop playing/betting?|leave table?|walk away?|cash out|color/colour up|"
           "go home|end session|call it day/night|done|call it quits|get out|finished|"
           "stopping/quitting|call it evening|pack it in|head home")
WORD(PLAY_UNTIL, "play until|keep playing/going until|continue/repeat until|play for")
WORD(STOP_LOSS, "stop loss of/at/is?|loss limit of/at/is?")
WORD(WIN_GOAL, "win goal of/at/is?|win/profit limit/target/goal of/at/is?|stop win of/at?|"
               "take profit at")

/* Conditions */
WORD(POINT_IS_ON, "the point is on|there is point|point is up|point on|puck is on|during point|"
                  "theres point|have point")
WORD(AFTER_POINT, "after/with/once point|after come out roll?")
WORD(POINT_IS_OFF, "the point is off|coming out|there is no point|point off|puck is off|no point")
WORD(POINT_IS_SET, "the point is set|point is/gets? set/established|"
                   "puck goes/turns on|"
                   "point has been set/established|shooter sets/establishes point|"
                   "establishing point|point to be set/established|shooter to set/establish point")
WORD(POINT_IS_MADE, "the point is made|point is/gets hit/made/won|point hits/wins/repeats|"
                    "shooter to? makes/make/hits his/their? first? point|each/every made point|"
                    "each/every point made|shooter has made/hit his/their? first? point")
WORD(TO_MAKE_POINT, "shooter to make his/her/their? first? point")
WORD(SEVEN_OUT, "the shooter sevens out|each/every? seven/7/sevens out")
WORD(NEW_SHOOTER, "a new shooter|shooter is new|there is new shooter|new shooter starts/begins")
WORD(COME_OUT, "on the come-out|on/during/before/for/at each/every? come out roll/rolls?|"
               "each/every come out roll?")
WORD(COME_OUT_NOUN, "come out")
WORD(COME_OUT_LABEL, "come out roll/rolls? :")
WORD(EACH_SHOOTER, "for each new shooter|for/on/with? each/every new? shooter|"
                   "for/on/with new shooter|at start of each/every new? shooter|once per shooter")
WORD(WINS, "wins/win/hits/hit/won/winning/pays|is/gets hit|has won/hit|gets/is paid|pays off|"
           "comes in")
WORD(LOSES, "loses/lose/loss/losses/lost/losing/misses/miss|has lost|"
            "gets/is knocked/picked off/out/down|gets/is beaten/killed")
WORD(SINGULAR, "hits/wins/loses|is/gets hit|has hit/won/lost")
WORD(HITS, "hits/hit|is/gets hit")
WORD(WIN_COUNT, "wins/win/hits/hit")
WORD(LOSS_COUNT, "losses/loss")
WORD(THAT_BET, "it/they/bet|that/same one/bet/number?")
WORD(THAT_TOO, "that one/bet?")
WORD(EITHER, "either one/number/bet?|either/any/one of them/those/these|any number/one|number")
WORD(IS_UP, "is up|are up")
WORD(IS_NOT_UP, "is not up|are not up")
WORD(IS_ROLLED, "is rolled|rolls/rolled/shows/appears|comes up?|is/gets/are thrown/rolled")
WORD(SHOOTER_ROLLS, "shooter? rolls/throws/roll")
WORD(CRAPS, "craps|craps number")
WORD(NATURAL, "a natural")
WORD(FIELD_NUMBER, "a field number|field numbers")
WORD(EVERY, "every/each/per/any|all")
WORD(OTHER, "other")
WORD(NEXT, "the next|following")
WORD(MORE, "more/further/additional")
WORD(SUBSEQUENT, "subsequent/additional/further/later/following|successive")
WORD(ONWARDS, "and/or later/beyond|and beyond/after that|onward/onwards/thereafter/+|after that|"
              "from then on")
WORD(TO_OR_THROUGH, "to/through/thru")
WORD(THROUGH, "to/through/thru/and/or/&")
WORD(OF_EVERY, "of every")
WORD(AT_MOMENT, "on/upon/with/for/at")
WORD(IN_A_ROW, "in a row|straight/consecutive/consecutively|back to back|running")
WORD(TIME, "time")
WORD(TIMES, "times|doubles/presses")
WORD(ON_EACH_NUMBER, "on each number|of/for each number|on/of same/one number|per number|"
                     "on/of each|"
                     "on/of number")
WORD(ON_EITHER, "on either|on/of either/any number/one|of either|on/of either/any of them")
WORD(THIS_SHOOTER, "this shooter|by/for/with/from/on this/same/that/one shooter|per shooter|"
                   "this hand|on/for/with shooter|on/in one/single? hand")
WORD(THIS_POINT, "this point|per point|since point is/was set/established|"
                 "after point is/was set/established")
WORD(THIS_EVENING, "this evening|tonight|in all/total|total|this session")
WORD(AHEAD, "get/getting? up/ahead by?")
WORD(BEHIND_BY, "get/getting/fall? down/behind by?")
WORD(BY_ANY_AMOUNT, "ahead/behind")
WORD(EITHER_WAY, "up or down|down or up|ahead or behind|plus or minus|plus minus|win or lose")
WORD(HAVE_WON, "have? win/won/winning/make/made|profit of|reach/hit profit of")
WORD(HAVE_LOST, "have? lose/lost/losing|loss of|losses reach/hit/total")
WORD(HAVE, "have/reach/reaching/hit|get to|there are/is|there have/has been|see|got")
WORD(DOUBLED, "money/bankroll doubles|have? double/doubled/doubling money/bankroll|"
              "money/bankroll is/has doubled|buy in doubles|double/doubled buy in")
WORD(BROKE, "go/goes/get? broke/bust/busted|run out of? money/chips?|its/it is? all? gone|"
            "lose it all|lose everything|money/bankroll is gone")
WORD(FROM_PEAK, "from the peak|from high")
WORD(AT_LEAST, "at least|no less/fewer than")
WORD(AT_MOST, "at most|no more than")
WORD(MORE_THAN, "more than|greater than|above/over")
WORD(LESS_THAN, "fewer than|less than|below/under")
WORD(EXACTLY, "exactly")
WORD(OR_MORE, "or more/higher/above/better")
WORD(OR_LESS, "or less/fewer/lower/below")
WORD(REACHES, "reaches|> =|reach/hits|gets/grows/rises/climbs up? to")
WORD(FALLS_TO, "falls to|< =|drops/falls down? to|is/gets down to")
WORD(EXCEEDS, "exceeds/>|goes/gets/rises above/over")
WORD(FALLS_BELOW, "falls below|<|drops/falls/goes/gets below/under")
WORD(EQUALS, "equals|= =?")
WORD(DIFFERS, "! =|< >")
WORD(IT_IS, "it is|its")
WORD(SHOOTER_MAKES, "shooter has? makes/made/hits")
WORD(SHOOTER_HAS_ROLLED, "shooter has? rolls/rolled/throws/thrown/makes/made/survives/survived|"
                         "shooter to roll/throw/make")
WORD(LOSS, "loss")
WORD(USING, "with/using/at")
WORD(POINTS, "points/point")
WORD(HALF_OF_IT, "half of? it/money?")
WORD(EMPTY, "empty")

/* Counts and values */
WORD(ROLLS, "rolls/roll/throws")
WORD(HOURS, "hours/hour/hrs/hr")
WORD(MINUTES, "minutes/mins")
WORD(WITHOUT, "without|in a row without|since|with no")
WORD(NON_FIELD_ROLLS, "non-field rolls|consecutive/straight? non field rolls/numbers in? row?")
WORD(POINTS_MADE, "points made|point made|points are/have been? made/hit|made points")
WORD(SHOOTERS, "shooters/shooter|seven/7 outs")
WORD(MADE, "made")
WORD(NUMBERS_COVERED, "numbers covered|numbers/number/points are/is? covered/working/established|"
                      "numbers")
WORD(BETS_ON_NUMBERS, "points/numbers")
WORD(POINT, "the point")
WORD(LAST_ROLL, "the last roll")
WORD(PROFIT, "profit")
WORD(WINNINGS, "winnings")
WORD(WEALTH, "wealth|balance")
WORD(BANKROLL, "bankroll|buy in|starting bankroll")
WORD(GOAL, "goal")
WORD(CASH, "cash")
WORD(PAYOUT, "the payout")
WORD(AMOUNT_ON_IT, "the amount on it|bet")
WORD(AMOUNT_ON, "the amount on")
WORD(PEAK, "the peak")
WORD(TABLE_MINIMUM, "the table minimum|table? min/minimum bet?")
WORD(DOLLAR_TABLE, "min/minimum? table|table min/minimum")
WORD(SMALLER, "the smaller of|lesser of")
WORD(LARGER, "the larger of|greater of")
WORD(HALF, "half of?")
WORD(PERCENT, "percent/%")
WORD(PLUS, "plus/+")
WORD(MINUS, "minus")
WORD(MULTIPLIED, "times/*")
WORD(DIVIDED, "divided by")
WORD(ROUNDED, "rounded")
WORD(NEAREST, "to the nearest|to multiple of")
WORD(DOLLAR, "dollar|whole dollar")

/* Names */
WORD(STARTS_AT, "starts at|start at")
WORD(STEPS_THROUGH, "steps through|step through")
WORD(IS_LIST, "is the list|is list of")
WORD(UNIT_IS, "one/1/base? unit/units size? =/is/are/:/of/equals|base unit")
WORD(STEP, "step/go/move")
WORD(FORWARD, "forward|ahead/up/advance|to next number/step/amount")
WORD(BACKWARD, "back/down")
WORD(STEPS, "steps/step/numbers/places/levels/level")
WORD(APPEND, "append")
WORD(CROSS_OFF, "drop|cross off/out")
WORD(FIRST_AND_LAST_OF, "first and last of/from")
WORD(FIRST_OF, "first of/from")
WORD(LAST_OF, "last of/from")
WORD(LENGTH_OF, "length of")
/* clang-format on */
