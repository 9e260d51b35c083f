/* TLS 1.2 and later, by OpenSSL, on bytes that the caller carries. Every call appends what is to be
 * sent to `out`. */
#pragma once

#include "common/base/buffer.h"
#include "os/address.h"

/* What a client opens with: the type of a handshake record. */
enum { TLS_FIRST_BYTE = 22 };

/* What connections share: a server's certificate, or the authorities that a client trusts. */
struct tls_context;
struct tls;

/* Makes a file's path absolute, so that it is found again from any folder. Symbolic links stay,
 * since renewals move them. */
bool tls_locate_file(const char *typed, struct buffer *path, struct refusal *why);

/* These return NULL if a file cannot be used. Every certificate in `authority` is trusted, root
 * or not. With none, the system's are. */
struct tls_context *tls_context_for_server(const char *certificate, const char *key,
                                           struct refusal *why);
struct tls_context *tls_context_for_client(const char *authority, struct refusal *why);

/* Trusts a server that has just this certificate, under any name. */
struct tls_context *tls_context_for_pinned_client(const char *certificate, struct refusal *why);

/* Unless a server's certificate is for this numeric address, puts its first name in its place.
 * False if it has none. */
bool tls_context_fit_name(const struct tls_context *context, struct address *address);

/* NULL if a server's certificate is in date, and otherwise "has expired" or "is not valid yet". */
const char *tls_context_date_fault(const struct tls_context *context);

/* Connections that were made with it go on. Takes NULL too. */
void tls_context_free(struct tls_context *context);

struct tls *tls_accept(struct tls_context *context);

/* The server's certificate will have to be for `host`, a name or a numeric address. */
struct tls *tls_connect(struct tls_context *context, const char *host, struct buffer *out);

enum tls_state { TLS_OPEN, TLS_ENDED, TLS_FAILED };

/* Appends to `plain` whatever the bytes complete. */
enum tls_state tls_read(struct tls *tls, const char *bytes, size_t length, struct buffer *plain,
                        struct buffer *out, struct refusal *why);

/* Whether the handshake is done. Until then, and after a failure, the next two do nothing. */
bool tls_is_ready(const struct tls *tls);

void tls_write(struct tls *tls, const char *bytes, size_t length, struct buffer *out);
void tls_end(struct tls *tls, struct buffer *out);

/* Takes NULL too. */
void tls_free(struct tls *tls);
