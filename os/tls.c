#include "os/tls.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "os/ip.h"

#include <errno.h>
#include <limits.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define HOST_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789.-"

struct tls_context {
    SSL_CTX *ssl;
};

struct tls {
    SSL *ssl;
    bool shook_hands; /* remembered, since a key update makes OpenSSL say otherwise for a while */
    bool failed;
    /* For the length of a call. OpenSSL's own memory BIOs would keep their largest size for good.
     */
    const char *input;
    size_t input_length;
    struct buffer *output;
};

/* OpenSSL fails to make these only for want of memory. */
static void *made(void *object)
{
    if (!object) {
        abort();
    }
    return object;
}

static int take_input(BIO *bio, char *bytes, size_t room, size_t *length)
{
    struct tls *tls = BIO_get_data(bio);
    *length = room < tls->input_length ? room : tls->input_length;
    BIO_clear_retry_flags(bio);
    if (*length == 0) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(bytes, tls->input, *length);
    tls->input += *length;
    tls->input_length -= *length;
    return 1;
}

static int give_output(BIO *bio, const char *bytes, size_t length, size_t *written)
{
    const struct tls *tls = BIO_get_data(bio);
    buffer_append(tls->output, bytes, length);
    *written = length;
    return 1;
}

static long control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static struct tls *new_tls(struct tls_context *context)
{
    static BIO_METHOD *method;
    if (!method) {
        method = made(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "dice"));
        BIO_meth_set_read_ex(method, take_input);
        BIO_meth_set_write_ex(method, give_output);
        BIO_meth_set_ctrl(method, control);
    }
    struct tls *tls = memory_zeroed(1, sizeof *tls);
    BIO *bio = made(BIO_new(method));
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    tls->ssl = made(SSL_new(context->ssl));
    SSL_set_bio(tls->ssl, bio, bio);
    return tls;
}

static const char *last_error(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? reason : "unknown error";
}

static struct tls_context *new_context(const SSL_METHOD *method)
{
    struct tls_context *context = memory_zeroed(1, sizeof *context);
    context->ssl = made(SSL_CTX_new(method));
    if (SSL_CTX_get_min_proto_version(context->ssl) < TLS1_2_VERSION) {
        SSL_CTX_set_min_proto_version(context->ssl, TLS1_2_VERSION);
    }
    SSL_CTX_set_options(context->ssl, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context->ssl, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context->ssl, SSL_SESS_CACHE_OFF); /* tickets need no memory */
    SSL_CTX_set_read_ahead(context->ssl, 1);
    return context;
}

static struct tls_context *refuse_file(struct tls_context *context, const char *path,
                                       const char *lack, struct refusal *why)
{
    const char *detail = last_error();
    if (access(path, R_OK) != 0) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "cannot read %s: %s", path, strerror(errno));
    } else {
        refusal_set(why, REFUSAL_BAD_REQUEST, "%s %s (%s)", path, lack, detail);
    }
    tls_context_free(context);
    return NULL;
}

bool tls_locate_file(const char *typed, struct buffer *path, struct refusal *why)
{
    char folder[PATH_MAX];
    if (access(typed, R_OK) != 0 || (*typed != '/' && !getcwd(folder, sizeof folder))) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "cannot read %s: %s", typed, strerror(errno));
    }
    if (*typed != '/') {
        buffer_printf(path, "%s/", folder);
    }
    buffer_append_string(path, typed);
    return true;
}

struct tls_context *tls_context_for_server(const char *certificate, const char *key,
                                           struct refusal *why)
{
    static char no_passphrase[] = ""; /* or OpenSSL would stop to ask for one */
    struct tls_context *context = new_context(TLS_server_method());
    SSL_CTX *ssl = context->ssl;
    SSL_CTX_set_default_passwd_cb_userdata(ssl, no_passphrase);
    /* The key first: a certificate that does not match it then drops it, for the check below. */
    if (SSL_CTX_use_PrivateKey_file(ssl, key, SSL_FILETYPE_PEM) != 1) {
        return refuse_file(context, key, "holds no private key in PEM form without a passphrase",
                           why);
    }
    if (SSL_CTX_use_certificate_chain_file(ssl, certificate) != 1) {
        return refuse_file(context, certificate, "holds no usable certificate in PEM form", why);
    }
    if (SSL_CTX_check_private_key(ssl) != 1) {
        ERR_clear_error();
        tls_context_free(context);
        refusal_set(why, REFUSAL_BAD_REQUEST, "%s is not the key of %s", key, certificate);
        return NULL;
    }
    return context;
}

struct tls_context *tls_context_for_client(const char *authority, struct refusal *why)
{
    struct tls_context *context = new_context(TLS_client_method());
    SSL_CTX_set_verify(context->ssl, SSL_VERIFY_PEER, NULL);
    if (!authority) {
        SSL_CTX_set_default_verify_paths(context->ssl);
        return context;
    }
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->ssl), X509_V_FLAG_PARTIAL_CHAIN);
    if (SSL_CTX_load_verify_locations(context->ssl, authority, NULL) != 1) {
        return refuse_file(context, authority, "holds no certificate in PEM form", why);
    }
    return context;
}

static int is_pinned(X509_STORE_CTX *offer, void *pinned)
{
    bool is_same = X509_cmp(X509_STORE_CTX_get0_cert(offer), pinned) == 0;
    X509_STORE_CTX_set_error(offer, is_same ? X509_V_OK : X509_V_ERR_APPLICATION_VERIFICATION);
    return is_same;
}

struct tls_context *tls_context_for_pinned_client(const char *certificate, struct refusal *why)
{
    struct tls_context *context = new_context(TLS_client_method());
    SSL_CTX *ssl = context->ssl;
    /* So that it lasts as long as the connections. With no key, it is never offered to a server. */
    if (SSL_CTX_use_certificate_file(ssl, certificate, SSL_FILETYPE_PEM) != 1) {
        return refuse_file(context, certificate, "holds no certificate in PEM form", why);
    }
    SSL_CTX_set_verify(ssl, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_cert_verify_callback(ssl, is_pinned, SSL_CTX_get0_certificate(ssl));
    return context;
}

bool tls_context_fit_name(const struct tls_context *context, struct address *address)
{
    X509 *certificate = SSL_CTX_get0_certificate(context->ssl);
    bool fits = X509_check_ip_asc(certificate, address->host, 0) == 1;
    GENERAL_NAMES *names = X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    for (int i = 0; !fits && i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        const char *text =
            name->type == GEN_DNS ? (const char *)ASN1_STRING_get0_data(name->d.dNSName) : "";
        fits = *text && text[strspn(text, HOST_NAME_CHARACTERS)] == '\0'; /* so no wildcard */
        if (fits) {
            text_copy(address->host, sizeof address->host, text);
        }
    }
    GENERAL_NAMES_free(names);
    return fits;
}

const char *tls_context_date_fault(const struct tls_context *context)
{
    const X509 *certificate = SSL_CTX_get0_certificate(context->ssl);
    time_t now = time(NULL);
    return ASN1_TIME_cmp_time_t(X509_get0_notAfter(certificate), now) < 0    ? "has expired"
           : ASN1_TIME_cmp_time_t(X509_get0_notBefore(certificate), now) > 0 ? "is not valid yet"
                                                                             : NULL;
}

void tls_context_free(struct tls_context *context)
{
    if (context) {
        SSL_CTX_free(context->ssl);
        free(context);
    }
}

struct tls *tls_accept(struct tls_context *context)
{
    struct tls *tls = new_tls(context);
    SSL_set_accept_state(tls->ssl);
    return tls;
}

struct tls *tls_connect(struct tls_context *context, const char *host, struct buffer *out)
{
    struct tls *tls = new_tls(context);
    X509_VERIFY_PARAM *checks = SSL_get0_param(tls->ssl);
    bool named = ip_parse(host, &(struct in6_addr){0})
                     ? X509_VERIFY_PARAM_set1_ip_asc(checks, host)
                     : X509_VERIFY_PARAM_set1_host(checks, host, 0) &&
                           SSL_set_tlsext_host_name(tls->ssl, host);
    tls->failed = !named;
    tls->output = out;
    SSL_connect(tls->ssl);
    return tls;
}

static const char *advise_on_trust(const struct tls *tls)
{
    if (X509_VERIFY_PARAM_get_flags(SSL_get0_param(tls->ssl)) & X509_V_FLAG_PARTIAL_CHAIN) {
        return "none of those in the file of --ca signed it";
    }
    return access(X509_get_default_cert_file(), R_OK) == 0
               ? "--ca FILE names one"
               : "install ca-certificates, or --ca FILE names one";
}

static void explain_failure(const struct tls *tls, struct refusal *why)
{
    long verdict = SSL_get_verify_result(tls->ssl);
    int reason = ERR_GET_REASON(ERR_peek_error());
    const char *detail = last_error();
    switch (verdict) {
    case X509_V_OK:
        if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG) {
            refusal_set(why, REFUSAL_BAD_REQUEST, "it does not speak TLS");
        } else {
            refusal_set(why, REFUSAL_BAD_REQUEST, "TLS failed: %s", detail);
        }
        break;
    case X509_V_ERR_CERT_HAS_EXPIRED:
        refusal_set(why, REFUSAL_BAD_REQUEST,
                    "its certificate has expired, by this machine's clock");
        break;
    case X509_V_ERR_CERT_NOT_YET_VALID:
        refusal_set(why, REFUSAL_BAD_REQUEST,
                    "its certificate is not valid yet, by this machine's clock");
        break;
    case X509_V_ERR_APPLICATION_VERIFICATION:
        refusal_set(
            why, REFUSAL_BAD_REQUEST,
            "its certificate is not the one that dice host had there; --ca FILE trusts another");
        break;
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        refusal_set(why, REFUSAL_BAD_REQUEST, "its certificate is for another name");
        break;
    default:
        refusal_set(why, REFUSAL_BAD_REQUEST,
                    "its certificate is not from a trusted authority (%s); %s",
                    X509_verify_cert_error_string(verdict), advise_on_trust(tls));
    }
}

enum tls_state tls_read(struct tls *tls, const char *bytes, size_t length, struct buffer *plain,
                        struct buffer *out, struct refusal *why)
{
    tls->input = bytes;
    tls->input_length = length;
    tls->output = out;
    while (!tls->failed && (tls->input_length > 0 || SSL_has_pending(tls->ssl))) {
        char record[SSL3_RT_MAX_PLAIN_LENGTH];
        ERR_clear_error(); /* or SSL_get_error might report what another call left */
        int result = SSL_read(tls->ssl, record, sizeof record);
        tls->shook_hands |= result > 0 || SSL_is_init_finished(tls->ssl);
        if (result > 0) {
            buffer_append(plain, record, (size_t)result);
            continue;
        }
        int error = SSL_get_error(tls->ssl, result);
        if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN) {
            return error == SSL_ERROR_WANT_READ ? TLS_OPEN : TLS_ENDED;
        }
        tls->failed = true;
    }
    if (tls->failed) {
        explain_failure(tls, why);
    }
    return tls->failed ? TLS_FAILED : TLS_OPEN;
}

bool tls_is_ready(const struct tls *tls)
{
    return tls->shook_hands && !tls->failed;
}

void tls_write(struct tls *tls, const char *bytes, size_t length, struct buffer *out)
{
    tls->output = out;
    if (tls_is_ready(tls) && !SSL_write_ex(tls->ssl, bytes, length, &(size_t){0})) {
        tls->failed = true;
        ERR_clear_error();
    }
}

void tls_end(struct tls *tls, struct buffer *out)
{
    tls->output = out;
    /* A second call would read on, and older OpenSSLs then use the buffers that are freed below. */
    bool has_ended = SSL_get_shutdown(tls->ssl) & SSL_SENT_SHUTDOWN;
    if (tls_is_ready(tls) && !has_ended && SSL_shutdown(tls->ssl) < 0) {
        ERR_clear_error();
    }
    SSL_free_buffers(tls->ssl); /* or each of a crowd that is closed at once would keep 16 KiB */
}

void tls_free(struct tls *tls)
{
    if (tls) {
        SSL_free(tls->ssl);
        free(tls);
    }
}
