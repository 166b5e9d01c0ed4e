/* What the host's own files share. */
#pragma once

#include "engine/battle.h"
#include "match/agenda.h"
#include "match/cadence.h"
#include "match/history.h"
#include "match/host.h"
#include "match/senders.h"
#include "wire/events.h"

typedef struct Match Match;

/* A match that is in this node's memory. */
typedef struct {
    Appointment wake;
    Host *host;
    Match *match;
    int64_t key, setup_hash;
    Pack *pack;
    Battle *battle;
    bool explain;
    Factors factors;
    int64_t origin_ms; /* the host's time at the battle's time 0 */
    int64_t played_ms;
    Senders senders;
    Calls followers;
    Buffer result; /* once it has been told or stored, it stands */

    /* Each of these trails the one before it: the battle's seq, logged, released; then checkpointed, settled. */
    History history;
    int64_t logged_seq, logged_ms, released_seq;
    int64_t touched_ms, released_ms; /* when the next commit's events began, and the last one's */
    int64_t checkpointed_seq, settled_seq;
    int64_t trim_seq, trim_ms; /* what was settled then can go, once followers have had time to take it */

    /* The tail: what has happened since the last checkpoint. */
    int64_t number;
    Buffer entries, receipts;
    size_t entries_logged, receipts_logged, state_bytes;
    GList tail_link; /* has data while the log holds some of the tail */
    int64_t tail_batch, tail_ms;

    bool claimed; /* and not yet checkpointed here */
    bool begun, wants_checkpoint;
    bool closed;  /* its last checkpoint has been made */
    bool retired; /* and stored */
} Game;

/* What this node knows of an id. At most one of `game`, `stored` and `node` is set. */
struct Match {
    Game *game;
    StoredMatch *stored; /* claimed, and waiting to be restored */
    Pack *stored_pack;
    int64_t node; /* another, which hosts it */
    Calls waiting;
    int64_t used_ms;
    bool busy; /* a lookup, a create or a purge is with the store */
    bool purging, parked, dirty, committing;
    Id id;
};

typedef LIST(Match *) Matches;

typedef struct {
    Id name;
    bool newer; /* otherwise it is damaged */
} UnreadableUpload;

typedef enum { HOST_DOWN, HOST_JOINING, HOST_UP, HOST_LEAVING, HOST_LEFT, HOST_HALTED } HostState;

struct Host {
    HostPorts ports;
    HostSettings settings;
    Catalog *catalog;
    Metrics metrics;
    int64_t now_us, now_ms;
    volatile int64_t running_key;

    HostState state;
    int64_t epoch; /* moves on whenever what is in memory is dropped */
    int64_t jobs, open_calls, creating;
    bool stirred, proven, short_of_space, leave_asked, left_asked;
    char *hopeless;
    char failure[400];
    int64_t join_ms, join_delay_ms, sweep_ms, upkeep_ms, retry_ms;

    GHashTable *matches, *packs;
    int64_t uploads_version;
    LIST(UnreadableUpload) unreadable_uploads;
    Agenda wakes;
    Matches parked;
    GQueue to_restore; /* of ids */
    Calls arrived, answered;

    /* Commands since the last sweep, and for how many sweeps in a row most have been slow. */
    int64_t commands, slow_commands, strained_sweeps;

    /* The commit gate */
    Batch batch;
    Matches dirty, purging;
    Calls gated;
    GQueue tails;
    bool commit_wanted, committing;
    int64_t batches, cut_before, cut_ms;
    Cadence cadence;

    /* The cluster */
    int64_t node;
    Members nodes;
    bool surveying, adopting;
    int64_t survey_ms, surveyed_ms, steady_ms;
};

/* host.c */
typedef struct HostJob HostJob;
struct HostJob {
    Job job;
    /* `current` is false where the job failed, or memory has been dropped since it began. The job is freed after. */
    void (*done)(HostJob *, bool current);
    bool vital; /* its failure leaves the store's state unknown */
    Host *host;
    int64_t epoch;
};

constexpr int JOB_URGENT = 1;
constexpr int JOB_VITAL = 2;
/* `job` is the start of a block from g_new0. */
void host_submit(Host *host, HostJob *job, bool (*run)(Job *, Store *), void (*done)(HostJob *, bool), int flags);
void answer_now(Host *host, Call *call);
void answer_unavailable(Host *host, Call *call);
void answer_all_unavailable(Host *host, Calls *calls);
void drop_memory(Host *host);

/* routing.c */
Match *match_get(Host *host, const char *id);
void match_unload(Host *host, Match *match);
void route_arrivals(Host *host);
void route_waiting(Host *host, Match *match);
void route_parked(Host *host);
void match_purge(Host *host, Match *match, int64_t key, Call *call);

/* game.c */
Game *game_new(Host *host, Match *match, int64_t key, Pack *pack);
Observer game_observer(Game *game);
/* Starts its clock. */
void game_begin(Game *game);
void game_free(Game *game);
void game_catch_up(Game *game);
Outcome game_submit(Game *game, const Command *command, Problem *problem);
void game_end(Game *game, const char *cause);
void wake_games(Host *host);
int64_t next_wake_ms(const Host *host);
void trim_history(Game *game);
void sweep_game(Game *game);

/* creation.c, tokens.c, commands.c, queries.c */
void match_create(Host *host, Match *match, Call *call);
void serve_create_again(Game *game, Call *call);
void serve_tokens(Game *game, Call *call);
void put_all_tokens(Game *game, Buffer *out);
void put_player_token(Game *game, const char *entity, int64_t seconds, Buffer *out);
void serve_command(Game *game, Sender *sender, Call *call);
void serve(Game *game, Call *call);
void serve_followers(Game *game, bool overdue_too);
void put_result(Game *game, Buffer *out);

/* excerpts.c: each ends `call->answer`, at once or once the gate has let the call through. */
void excerpt_events(const History *history, Call *call, int64_t after, int64_t last, size_t max_bytes);
void excerpt_replay(Game *game, Call *call);
void excerpt_read(Host *host, Call *call);
void excerpt_free(Call *call);

/* gate.c */
void gate_hold(Host *host, Call *call);
void gate_touch(Game *game);
void gate_ask_checkpoint(Game *game);
void gate_forget(Game *game);
bool gate_is_empty(const Host *host);
/* Gives when it next has work. */
int64_t gate_work(Host *host);

/* checkpoint.c */
Checkpoint checkpoint_make(Game *game);

/* recovery.c */
void match_restore(Host *host, Match *match, StoredMatch *stored, Pack *pack);
void match_restore_claimed(Host *host, Match *match);
void take_claimed(Host *host, Loaded *loaded);
void restore_some(Host *host);

/* membership.c */
int64_t membership_work(Host *host);
const Member *live_node(const Host *host, int64_t id);
/* Another live node that reads this data version, or nullptr. */
const Member *node_that_reads(const Host *host, int64_t data_version);

/* packs.c */
/* A pack that matches use, shared by hash. nullptr where the stored one is damaged or no longer compiles. */
Pack *pack_borrow(Host *host, const char *hash, const Loaded *loaded);
Pack *pack_share(Host *host, Pack *pack);
void pack_give_back(Host *host, Pack *pack);
/* nullptr, and a line in the log, where it no longer compiles. */
Pack *pack_load(const char *name, Slice text);

/* uploads.c */
void take_uploads(Host *host, Uploads *uploads);
/* False where an upload of this name is stored but cannot be used, so that no other pack stands in for it. */
bool upload_is_readable(const Host *host, const char *name, Problem *problem);
void serve_packs(Host *host, Call *call);

/* unreadable.c */
void serve_unreadable(Host *host, const StoredMatch *stored, Call *call);

/* listing.c */
void serve_listing(Host *host, Call *call);
