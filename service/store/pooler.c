#include "store/pooler.h"

#include "base/limits.h"
#include <glib.h>
#include <poll.h>

/* A pool that is busy or takes turns may hand out the same session twice by chance, but hardly this often. */
constexpr int ROUNDS = 4;
/* A pool of sessions with none to spare keeps a second client waiting. */
constexpr int WITNESS_WAIT_MS = 500;

/* The process id of the session that serves the next transaction, or 0 where none answers in time. */
static int64_t ask_session(PGconn *connection, int timeout_ms) {
    int64_t pid = 0;
    if (!PQsendQuery(connection, "SELECT pg_backend_pid()"))
        return 0;
    for (;;) {
        while (PQisBusy(connection))
            if (poll(&(struct pollfd){PQsocket(connection), POLLIN}, 1, timeout_ms) == 0 || !PQconsumeInput(connection))
                return 0;
        PGresult *result = PQgetResult(connection);
        if (!result)
            return pid;
        if (PQntuples(result) == 1)
            pid = g_ascii_strtoll(PQgetvalue(result, 0, 0), nullptr, 10);
        PQclear(result);
    }
}

/* A shared session shows itself by changing, or by serving the witness too. */
static SessionKind compare_sessions(PGconn *connection, int64_t first_pid, PGconn *witness) {
    bool witness_answers = true;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t pid = ask_session(connection, LIMIT_DATABASE_SILENCE_MS);
        if (pid != first_pid)
            return pid ? SESSION_SHARED : SESSION_UNANSWERED;
        int64_t witness_pid = witness_answers ? ask_session(witness, WITNESS_WAIT_MS) : 0;
        if (witness_pid == pid)
            return SESSION_SHARED;
        witness_answers = witness_pid != 0;
    }
    return SESSION_OWN;
}

SessionKind pooler_probe(PGconn *connection, PGconn *(*connect)(void *context), void *context) {
    int64_t pid = ask_session(connection, LIMIT_DATABASE_SILENCE_MS);
    if (!pid)
        return SESSION_UNANSWERED;
    /* A pooler greets its clients with a process id of its own making. */
    if (pid == PQbackendPID(connection))
        return SESSION_OWN;
    PGconn *witness = connect(context);
    SessionKind kind = compare_sessions(connection, pid, witness);
    PQfinish(witness);
    return kind;
}
