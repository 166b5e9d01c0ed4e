/* The statements of redo.h. Each names its rows outright, so that playing it again has the same effect, and does
 * nothing for a match that is not there: one whose id was taken, or whose creation was lost with another node. */
#include "store/redo.h"

#define IF_MATCH_EXISTS " WHERE EXISTS (SELECT 1 FROM @matches WHERE key = $1)"

const char *const WRITE_STATEMENTS[WRITE_KIND_COUNT] = {
    [WRITE_NODE] = "INSERT INTO @nodes (id, address, label, alive, beat, data_version, writer, draining, version,"
                   " key_fingerprints) VALUES ($1, $2, $3, 1, {now}, $4, $5, $6, $7, $8)",
    [WRITE_NODE_COUNTER] = "UPDATE @meta SET value = $1 WHERE name = 'nodes' AND value < $1",
    [WRITE_DEATHS_AT_ADDRESS] = "UPDATE @nodes SET alive = 0 WHERE address = $1",
    [WRITE_PACK] = "INSERT INTO @packs (hash, stored, body, spare) VALUES ($1, {now}, $2, $2) ON CONFLICT (hash)"
                   " DO UPDATE SET stored = excluded.stored, body = excluded.body, spare = excluded.spare",
    [WRITE_MATCH] = "INSERT INTO @matches (key, id, rules, pack, setup_hash, node, logged, created)"
                    " SELECT $1, $2, $3, $4, $5, $6, $6, {now}"
                    " WHERE $7 < 0 OR $7 = (SELECT value FROM @meta WHERE name = 'uploads')"
                    " ON CONFLICT DO NOTHING RETURNING key",
    [WRITE_ORIGIN] =
        "INSERT INTO @origins (key, body, data_version, engine_revision) SELECT $1, $2, $3, $4" IF_MATCH_EXISTS,
    [WRITE_LOG_ROW] = "INSERT INTO @log (place, body, spare, data_version) VALUES ($1, $2, $2, $3)",
    [WRITE_LOG_CUT] = "DELETE FROM @log WHERE place >= $1 AND place < $2",
    [WRITE_CHECKPOINT] = "INSERT INTO @checkpoints (key, number, receipts_seq, state, data_version)"
                         " SELECT $1, $2, $3, $4, $5" IF_MATCH_EXISTS
                         " ON CONFLICT (key) DO UPDATE SET number = excluded.number, state = excluded.state,"
                         " receipts_seq = excluded.receipts_seq, data_version = excluded.data_version",
    [WRITE_CHUNK] = "INSERT INTO @chunks (key, seq, number, receipts, record, data_version)"
                    " SELECT $1, $2, $3, $4, $5, $6" IF_MATCH_EXISTS,
    /* It takes effect only when written back, where what an earlier host stored has been lost with that host. */
    [WRITE_EPOCH_AFTER_GAP] = NEW_EPOCH " AND key = $1 AND $2 <> (SELECT number FROM @checkpoints WHERE key = $1)",
    [WRITE_HOST] = "UPDATE @matches SET node = $2, logged = $2 WHERE key = $1",
    /* It has no tail, and so is in no node's log. */
    [WRITE_HANDOVER] = "UPDATE @matches SET node = $2, logged = 0 WHERE key = $1 AND node > 0",
    [WRITE_RESULT] = "UPDATE @checkpoints SET result = $2 WHERE key = $1",
    /* From here on no node hosts the match, and its history counts against the budget. */
    [WRITE_FINISH] = "UPDATE @matches SET node = 0, logged = 0, ended = {now}, history_bytes = 1"
                     " + (SELECT coalesce(sum(length(record) + length(receipts)), 0) FROM @chunks WHERE key = $1)"
                     " + (SELECT coalesce(sum(length(body)), 0) FROM @origins WHERE key = $1) WHERE key = $1",
    [WRITE_NOTICE] = "INSERT INTO @notices (key, node, due, attempts, body) SELECT $1, 0, 0, 0, $2" IF_MATCH_EXISTS,
    [WRITE_MATCH_REMOVAL] = "DELETE FROM @matches WHERE key = $1",
    [WRITE_CHECKPOINT_REMOVAL] = "DELETE FROM @checkpoints WHERE key = $1",
    [WRITE_CHUNKS_REMOVAL] = "DELETE FROM @chunks WHERE key = $1",
    [WRITE_ORIGIN_REMOVAL] = "DELETE FROM @origins WHERE key = $1",
    [WRITE_UPLOAD_COUNTER] = "UPDATE @meta SET value = value + 1 WHERE name = 'uploads'",
    [WRITE_UPLOAD_REMOVAL] = "DELETE FROM @uploads WHERE name = $1",
    [WRITE_UPLOAD] = "INSERT INTO @uploads (name, version, source, body, data_version)"
                     " SELECT $1, value, $2, $3, $4 FROM @meta WHERE name = 'uploads'",
};
