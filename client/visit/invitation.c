#include "client/visit/invitation.h"

#include "client/net/hosting.h"
#include "client/style.h"
#include "client/terminal/console.h"
#include "common/base/web/qr.h"
#include "os/ip.h"

#include <strings.h>

static bool is_this_machine(const struct address *address)
{
    struct in6_addr ip;
    return (ip_parse(address->host, &ip) && ip_is_loopback(&ip)) ||
           strcasecmp(address->host, "localhost") == 0 || strcmp(address->host, "0.0.0.0") == 0;
}

/* Last of all that is said, so that 24 rows still have all of it at the first question. */
static void show_hosted_link(const char *table)
{
    const struct style style = style_of(stdout);
    struct buffer link = {0};
    struct buffer text = {0};
    buffer_printf(&link, "%s/t/%s", url_format(hosting_public_url()).text, table);
    if (style.unicode) { /* white on black, whatever the terminal's own colours */
        qr_write_blocks(link.bytes, style.colour ? "  \033[97;40m" : "  ",
                        style_ink(&style, INK_PLAIN), &text);
    } else {
        qr_write_ascii(link.bytes, &text);
    }
    /* A link that the terminal has to wrap cannot be clicked, or copied whole. */
    static const char words[] = "A friend scans the code, or opens";
    buffer_printf(&text, "%s%c%s\n%s\n", words, sizeof words + link.length > 80 ? '\n' : ' ',
                  link.bytes, hosting_exposure());
    console_print(text.bytes);
    buffer_free(&text);
    buffer_free(&link);
}

void invitation_show(const struct visit *visit, bool is_new)
{
    const struct seat_details *details = &visit->seats[0].player.details;
    const struct server_choice *server = &visit->server;
    const struct url *url = hosting_public_url() ? hosting_public_url() : &server->endpoint.url;
    bool personal = visit->names.personal;
    bool is_local = !server->named || (personal && is_this_machine(&url->address));
    is_new &= personal;
    struct buffer command = {0};
    if (server->endpoint.is_web) {
        buffer_printf(&command, "dice play %s/t/%s", url_format(url).text, details->table);
    } else {
        buffer_printf(&command, "dice play --table %s%s%s", details->table,
                      server->named ? " --server " : "",
                      server->named ? endpoint_format(&server->endpoint).text : "");
    }
    if (hosting_public_url()) {
        if (is_new && details->rules.first == RULES_CLASSIC) {
            console_note("This is the classic game. For one of skill: dice host --rules bluff");
        }
        console_suggest("A friend with a terminal runs:", command.bytes);
        show_hosted_link(details->table);
        buffer_free(&command);
        return;
    }
    if (is_new && details->any_table) {
        console_note("Nobody was waiting, so a new public table was opened.");
    } else if (is_new) {
        console_note("Nobody was at \"%s\", so a new table was opened.", details->table);
    }
    console_suggest(is_local ? "A friend on this machine joins you with:"
                             : "A friend joins you with:",
                    command.bytes);
    if (personal && is_local) {
        console_note("That works on this machine only. \"dice host\" invites a friend elsewhere.");
    }
    buffer_free(&command);
}

void invitation_hint(const struct seat_details *details)
{
    if (hosting_public_url()) {
        console_note("Nobody has come yet. %s", hosting_advice());
        show_hosted_link(details->table);
    } else if (details->any_table) {
        console_note("Nobody has come yet. \"dice play --bot\" needs no second player.");
    } else {
        console_note("Nobody has come yet. If your friend is waiting too, check that you both "
                     "named the table \"%s\", and the same server.",
                     details->table);
    }
}
