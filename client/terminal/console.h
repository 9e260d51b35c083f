/* The screen and the keyboard of a game: output that never tramples a half-typed answer. */
#pragma once

#include "client/terminal/reader.h"

#include <stdint.h>

/* Whether standard input is a terminal, with this program in its foreground. */
bool console_has_keyboard(void);

/* Whether a person both types and reads here, as opposed to a pipe or a file on either side. */
bool console_is_personal(void);

/* Without this, the console only prints. */
void console_open_input(struct completer completion);

/* Restores the terminal. It may then be opened again. */
void console_close(void);

/* Prints whole lines, of which a first blank one is dropped if one was just printed. When answers
 * are piped in, they wait for the open question's answer, so that the output reads like a screen.
 */
void console_print(const char *text);

/* Lets what is waiting out now. The open question is then asked again. */
void console_interrupt(void);

/* Something beside the game itself: dim on a terminal, and otherwise on standard error. */
void console_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A note that ends in a command, which a terminal shows on a line of its own, to be copied. */
void console_suggest(const char *note, const char *command);

/* Rings the bell, and gives the window this title until a line is typed. */
void console_call(const char *title);

/* Keeps whole lines above the question or status, below all that is printed. A terminal that cannot
 * redraw prints them at each change. "" takes them away. */
void console_pin(const char *lines);

/* Opens a question. It closes with its answer, or at the next of these two calls. */
void console_ask(const char *question);

/* Says what the game is waiting for, unless that is already said. "" for nothing. */
void console_await(const char *status);

/* Puts a clock before the question or status, where the terminal can redraw. 0 takes it away. */
void console_show_clock(int64_t seconds_left);

/* Whether more can be read even after the end of the input, as after Ctrl-D in a line editor. */
bool console_can_ask_again(void);

/* Does not wait. With no question open, only a terminal is read. `line` starts empty. */
enum input console_read(struct buffer *line);

enum confirmation { CONFIRMATION_YES, CONFIRMATION_NO, CONFIRMATION_NONE };

/* Opens the input for one question, and waits for its answer. Enter alone says yes. */
enum confirmation console_confirm(const char *question);

/* loop_wait, which also returns when there may be something to read. */
void console_wait(uint64_t deadline);
