#include "engine/bots/bot_targets.h"

#include "base/random.h"
#include "engine/core/budget.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/skills/skill_input.h"
#include "engine/world/movement.h"

typedef struct Search Search;
struct Search {
    Decision *decision;
    BotTarget pick;
    const Formula *prefer;                           /* nullptr: `pick` alone decides */
    bool (*accepts)(const Search *, const Entity *); /* nullptr: all of its kind pass */
    const BotPriority *priority;
    int skill;
    uint64_t rolls; /* the random state that every candidate's condition starts from */
    bool prunes;    /* its tests draw no random numbers, so it may skip those who cannot be chosen */
    double reach;   /* it accepts nobody farther away */
    double least_gap;
};

static bool picks_enemies(BotTarget pick) {
    return pick != PICK_WEAKEST_ALLY && pick != PICK_DEAD_ALLY && pick != PICK_SELF;
}

static bool notices(const Decision *decision, const Entity *enemy) {
    const Bot *bot = decision->bot;
    if (decision->forced_target)
        return enemy == decision->forced_target;
    if (bot->has_sight && distance_to_body(decision->battle, decision->entity, enemy, 0) >
                              field_of(decision->battle, bot, sight, context_of(decision->entity, enemy)))
        return false;
    if (!bot->only.root)
        return true;
    Context context = context_of(decision->entity, enemy);
    budget_charge(decision->battle, OPERATIONS_PER_STEP);
    return formula_is_true(decision->battle, &bot->only, &context);
}

/* The quick half of whom a search considers. It is worked out once, since every entity is tested against it. */
typedef struct {
    int team;
    Life life;
    bool enemies;
} Side;

static inline Side side_of(const Search *search) {
    return (Side){search->decision->entity->team, search->pick == PICK_DEAD_ALLY ? LIFE_DEAD : LIFE_ALIVE,
                  picks_enemies(search->pick)};
}

static inline bool is_on_side(Side side, const Entity *other) {
    return (other->team != side.team) == side.enemies && other->life == side.life;
}

static bool accepts(const Search *search, const Entity *other) {
    return !search->accepts || search->accepts(search, other);
}

/* For one that is on the search's side. */
static inline bool is_candidate(const Search *search, Side side, const Entity *other) {
    if (other->forfeited || entity_is_off_field(other) || character_of(search->decision->battle, other)->object)
        return false;
    /* Where the order is free, `only` comes last: it often counts who is near. */
    return search->prunes ? accepts(search, other) && (!side.enemies || notices(search->decision, other))
                          : (!side.enemies || notices(search->decision, other)) && accepts(search, other);
}

static double preference(const Search *search, const Entity *other) {
    Context context = context_of(search->decision->entity, other);
    budget_charge(search->decision->battle, OPERATIONS_PER_STEP);
    return formula_evaluate(search->decision->battle, search->prefer, &context, 0);
}

/* Of the candidates that are preferred as much as `rank`. */
static Entity *most_threatening(const Search *search, double rank) {
    Entity *chosen = nullptr;
    Side side = side_of(search);
    double highest = 0;
    list_each (attacker, &search->decision->entity->attackers) {
        Entity *other = attacker->threat > highest ? entity_of(search->decision->battle, attacker->source) : nullptr;
        if (other && is_on_side(side, other) && is_candidate(search, side, other) &&
            (!search->prefer || preference(search, other) == rank)) {
            chosen = other;
            highest = attacker->threat;
        }
    }
    return chosen;
}

/* The lowest is the best. */
static inline double score_of(Battle *battle, BotTarget pick, Vec3 from, const Entity *other) {
    if (pick == PICK_RANDOM)
        return random_fraction(&battle->random);
    if (pick == PICK_WEAKEST || pick == PICK_WEAKEST_ALLY)
        return other->attributes[ATTRIBUTE_HEALTH] / other->attributes[ATTRIBUTE_MAX_HEALTH];
    Vec3 to = vec_sub(position_of(battle, other), from);
    return vec_dot(to, to);
}

static inline bool is_out_of_reach(const Battle *battle, double reach, Vec3 from, const Entity *other) {
    Vec3 to = vec_sub(position_of(battle, other), from);
    double limit = reach + other->attributes[ATTRIBUTE_RADIUS];
    return vec_dot(to, to) > limit * limit;
}

/* The common case of find_ranked: the score alone decides, so it tests only those who beat the best so far. It is
 * inlined to get a loop for each kind of score. */
[[gnu::always_inline]] static inline Entity *find_lowest(Search *search, BotTarget pick) {
    Battle *battle = search->decision->battle;
    Side side = side_of(search);
    Vec3 from = position_of(battle, search->decision->entity);
    Entity *chosen = nullptr;
    double lowest = INFINITY, widest = 0;
    for (Entity **slot = battle->entities.items, **end = slot + battle->entities.count; slot < end; slot++) {
        Entity *other = *slot;
        if (!is_on_side(side, other))
            continue;
        if (pick == PICK_NEAREST)
            widest = MAX(widest, other->attributes[ATTRIBUTE_RADIUS]);
        double score = score_of(battle, pick, from, other);
        if ((score < lowest || !chosen) && !(search->accepts && is_out_of_reach(battle, search->reach, from, other)) &&
            is_candidate(search, side, other)) {
            chosen = other;
            lowest = score;
        }
    }
    if (pick == PICK_NEAREST)
        search->least_gap = sqrt(lowest) - widest - EPSILON;
    return chosen;
}

static Entity *find_ranked(Search *search) {
    Battle *battle = search->decision->battle;
    Side side = side_of(search);
    Vec3 from = position_of(battle, search->decision->entity);
    Entity *chosen = nullptr;
    double highest = 0, lowest = 0, widest = 0;
    list_each (slot, &battle->entities) {
        Entity *other = *slot;
        if (!is_on_side(side, other) || !is_candidate(search, side, other))
            continue;
        double rank = search->prefer ? preference(search, other) : 0,
               score = score_of(battle, search->pick, from, other);
        widest = MAX(widest, other->attributes[ATTRIBUTE_RADIUS]);
        if (!chosen || rank > highest || (rank == highest && score < lowest)) {
            chosen = other;
            highest = rank;
            lowest = score;
        }
    }
    if (!search->prefer && (search->pick == PICK_NEAREST || search->pick == PICK_THREAT))
        search->least_gap = sqrt(lowest) - widest - EPSILON;
    Entity *threat = search->prefer && search->pick == PICK_THREAT ? most_threatening(search, highest) : nullptr;
    return threat ? threat : chosen;
}

static Entity *find_best(Search *search) {
    Entity *entity = search->decision->entity, *threat;
    BotTarget pick = search->pick;
    search->least_gap = -LIMIT_NUMBER;
    if (pick == PICK_SELF)
        return accepts(search, entity) ? entity : nullptr;
    if (pick == PICK_THREAT && !search->prefer && (threat = most_threatening(search, 0)))
        return threat;
    budget_charge(search->decision->battle, search->decision->battle->entities.count);
    if (!search->prunes || search->prefer || pick == PICK_RANDOM)
        return find_ranked(search);
    return pick == PICK_WEAKEST || pick == PICK_WEAKEST_ALLY ? find_lowest(search, PICK_WEAKEST)
                                                             : find_lowest(search, PICK_NEAREST);
}

static Search search_for(Decision *decision, BotTarget pick) {
    const Bot *bot = decision->bot;
    return (Search){decision, pick, bot->prefer.root && picks_enemies(pick) ? &bot->prefer : nullptr, .prunes = true,
                    .reach = INFINITY};
}

static Entity *best_of_kind(Decision *decision, BotTarget pick) {
    auto best = &decision->best[pick];
    if (!best->picked) {
        Search search = search_for(decision, pick);
        best->target = find_best(&search);
        best->least_gap = search.least_gap;
        best->picked = true;
    }
    return best->target;
}

/* Every candidate gets the same rolls, so `chance(0.3)` means the same against one enemy as against ten. */
static bool condition_holds(const Search *search, const Formula *condition, const Entity *other) {
    if (!condition->root)
        return true;
    Battle *battle = search->decision->battle;
    Context context = context_of(search->decision->entity, other);
    uint64_t latest = battle->random;
    battle->random = search->rolls;
    bool holds = formula_is_true(battle, condition, &context);
    if (latest != search->rolls)
        battle->random = latest;
    return holds;
}

static bool is_in_range(const Search *search, const Entity *other) {
    Battle *battle = search->decision->battle;
    const Entity *entity = search->decision->entity;
    return distance_to_body(battle, entity, other, 0) <=
           field_of(battle, search->priority, range, context_of(entity, other));
}

static bool suits_priority(const Search *search, const Entity *other) {
    Battle *battle = search->decision->battle;
    const Entity *entity = search->decision->entity;
    return is_in_range(search, other) && condition_holds(search, &search->priority->when, other) &&
           skill_input_allows_target(battle, entity, (SkillInput){.skill = search->skill, .target = other->handle});
}

Entity *bot_target_for_priority(Decision *decision, const BotPriority *priority, int skill) {
    Entity *best = best_of_kind(decision, priority->target);
    if (!best)
        return nullptr;
    const Skill *used = &character_of(decision->battle, decision->entity)->skills.items[skill];
    Search search = search_for(decision, priority->target);
    search.prunes = !priority->is_random;
    search.reach =
        (search.prunes && used->fields.count == 0 ? MIN(priority->range, used->range) : priority->range) + 2 * EPSILON;
    if (decision->best[priority->target].least_gap > search.reach)
        return nullptr;
    search.accepts = suits_priority;
    search.priority = priority;
    search.skill = skill;
    search.rolls = decision->battle->random;
    if (priority->prefer.root)
        search.prefer = &priority->prefer;
    else if (suits_priority(&search, best))
        return best;
    /* A condition that fails whatever the target needs no search. */
    if (!priority->depends_on_target && is_in_range(&search, best) && !condition_holds(&search, &priority->when, best))
        return nullptr;
    /* Testing a candidate costs far more than looking at it. */
    budget_charge(decision->battle, decision->battle->entities.count * OPERATIONS_PER_ITEM);
    return find_best(&search);
}

static bool is_for_side(const BotPriority *priority, BotTarget pick) {
    return priority->target != PICK_SELF && picks_enemies(priority->target) == picks_enemies(pick);
}

/* Whether it has priorities for that side, and they all have conditions on the target. */
static bool is_selective(const Bot *bot, BotTarget pick) {
    bool selective = false;
    list_each (priority, &bot->priorities)
        if (is_for_side(priority, pick) && !(selective = priority->depends_on_target))
            break;
    return selective;
}

static bool is_worth_approaching(const Search *search, const Entity *other) {
    Battle *battle = search->decision->battle;
    const Entity *entity = search->decision->entity;
    bool worth = false;
    uint64_t latest = battle->random;
    list_each (priority, &search->decision->bot->priorities) {
        if (!is_for_side(priority, search->pick))
            continue;
        budget_charge(battle, OPERATIONS_PER_STEP);
        if ((worth = condition_holds(search, &priority->when, other) &&
                     skill_condition_holds(battle, entity, (SkillInput){priority->skill, .target = other->handle})))
            break;
    }
    battle->random = latest;
    return worth;
}

Entity *bot_target_to_approach(Decision *decision) {
    Entity *best = best_of_kind(decision, decision->bot->approach);
    if (!best || !is_selective(decision->bot, decision->bot->approach))
        return best;
    Search search = search_for(decision, decision->bot->approach);
    search.accepts = is_worth_approaching;
    search.prunes = false;
    search.rolls = decision->battle->random;
    Entity *better = is_worth_approaching(&search, best) ? nullptr : find_best(&search);
    return better ? better : best;
}
