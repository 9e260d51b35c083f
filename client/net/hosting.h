/* The server of "dice host", which lasts as long as this program. It has a database for each port,
 * apart from that of a server started on demand, and so both can run at once. */
#pragma once

#include "os/endpoint.h"
#include "os/web_flags.h"

/* Starts it, and says what it has opened to whom. `own` is how this machine reaches it. */
bool hosting_open(struct web_config *web, struct endpoint *own, struct refusal *why);

/* How others reach it, or NULL if none is open. */
const struct url *hosting_public_url(void);

/* Who can reach it, in one line of 80 columns. */
const char *hosting_exposure(void);

/* What to check if nobody comes. */
const char *hosting_advice(void);

/* The file of the certificate with which "dice host" serves that endpoint, or NULL. */
const char *hosting_certificate(const struct endpoint *endpoint);

/* Whether "dice host" has served that endpoint before, as the next two require. */
bool hosting_has_served(const struct endpoint *endpoint);

/* Opens it as it was last opened, for a game to go on. */
bool hosting_reopen(const struct endpoint *endpoint, struct refusal *why);

/* Opens its games to this machine alone and with their clocks stopped, at a new endpoint. */
bool hosting_open_archive(struct endpoint *endpoint, struct refusal *why);
