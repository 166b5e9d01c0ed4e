/* Each step reads, for every call, only what the step before it fetched. Nothing here changes a result. */
#include "base/prefetch.h"
#include "match/hosting.h"

constexpr int LARGE_BYTES = 512;
constexpr int ENTRY_BYTES = 128;
constexpr int SMALL_BYTES = 32;

static void fetch_game_parts(const Game *game) {
    prefetch_whole(game->battle);
    prefetch(game->senders.marks.items, SMALL_BYTES);
    prefetch_end(&game->history.text, LARGE_BYTES);
    prefetch_end(&game->history.ends, SMALL_BYTES);
    prefetch_end(&game->entries, ENTRY_BYTES);
    prefetch_end(&game->receipts, SMALL_BYTES);
}

static void fetch_battle_parts(const Battle *battle) {
    prefetch(battle->entities.items, SMALL_BYTES);
    prefetch(battle->timers.items, 4 * sizeof *battle->timers.items);
    prefetch(battle->by_id, SMALL_BYTES);
}

static void fetch_entity_parts(const Battle *battle, const Entity *entity, bool is_target) {
    prefetch(entity->attributes, battle->rules->attributes.count * sizeof *entity->attributes);
    prefetch(entity->tag_counts, MIN(battle->rules->tags.count * sizeof *entity->tag_counts, LARGE_BYTES));
    prefetch(entity->effects.items, MIN(entity->effects.count * sizeof *entity->effects.items, LARGE_BYTES));
    if (!is_target) {
        prefetch_whole(entity->cooldowns);
        return;
    }
    prefetch(entity->gauges, MIN(battle->rules->elements.count * sizeof *entity->gauges, LARGE_BYTES));
    prefetch(entity->base, SMALL_BYTES);
    prefetch(entity->attackers.items, SMALL_BYTES);
}

static const Entity *entity_in(const Battle *battle, size_t slot) {
    return slot > 0 && slot <= battle->entities.count ? battle->entities.items[slot - 1] : nullptr;
}

void look_ahead(const Host *host, Call *const *calls, size_t count) {
    struct {
        const Caller *caller;
        const Game *game;
        const Sender *sender;
        const Entity *entities[2];
    } all[LOOKAHEAD_CALLS], *end = all, *each;
    for (size_t i = 0; i < count; i++) {
        const Match *match =
            calls[i]->kind == CALL_COMMAND ? g_hash_table_lookup(host->matches, calls[i]->name) : nullptr;
        if (!match || !match->game)
            continue;
        *end++ = (typeof(*end)){calls[i]->caller, match->game};
        prefetch_whole(match->game);
        if (!calls[i]->brief)
            prefetch(buffer_room(&calls[i]->answer, 2 * LARGE_BYTES), LARGE_BYTES);
        prefetch_whole(calls[i]->caller);
    }
    for (each = all; each < end; each++)
        fetch_game_parts(each->game);
    for (each = all; each < end; each++) {
        each->sender = senders_guess(&each->game->senders, each->caller);
        prefetch_whole(each->sender);
        fetch_battle_parts(each->game->battle);
    }
    for (each = all; each < end; each++) {
        for (int i = 0; each->sender && i < 2; i++) {
            each->entities[i] = entity_in(each->game->battle, each->sender->slots[i]);
            prefetch_whole(each->entities[i]);
        }
    }
    for (each = all; each < end; each++)
        for (int i = 0; i < 2; i++)
            if (each->entities[i])
                fetch_entity_parts(each->game->battle, each->entities[i], i == 1);
}

static const Game *game_at(Match *const *match, Match *const *end, ptrdiff_t ahead) {
    return ahead < end - match ? match[ahead]->game : nullptr;
}

void look_ahead_of_commit(Match *const *match, Match *const *end) {
    if (end - match > 6)
        prefetch_whole(match[6]);
    prefetch_whole(game_at(match, end, 4));
    const Game *game = game_at(match, end, 2);
    if (!game)
        return;
    prefetch(game->battle, SMALL_BYTES);
    prefetch_last(&game->history.text, LARGE_BYTES);
    prefetch_last(&game->history.ends, SMALL_BYTES);
    prefetch_last(&game->entries, ENTRY_BYTES);
    prefetch_last(&game->receipts, SMALL_BYTES);
    if (game->checkpointed_seq > game->history.base)
        prefetch(&game->history.ends.items[game->checkpointed_seq - game->history.base - 1], 1);
}

static uint16_t slot_named(const Battle *battle, const char *id) {
    const Entity *entity = id ? g_hash_table_lookup(battle->by_id, id) : nullptr;
    return entity ? (uint16_t)(slot_of(entity->handle) + 1) : 0;
}

void note_parties(Sender *sender, const Battle *battle, const Command *command) {
    sender->slots[0] = slot_named(battle, command->entity);
    sender->slots[1] = slot_named(battle, command->target);
}
