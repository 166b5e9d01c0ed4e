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

static inline bool is_candidate(const Search *search, const Entity *other) {
    const Decision *decision = search->decision;
    bool enemy = other->team != decision->entity->team;
    return enemy == picks_enemies(search->pick) &&
           other->life == (search->pick == PICK_DEAD_ALLY ? LIFE_DEAD : LIFE_ALIVE) && !other->forfeited &&
           !entity_is_off_field(other) && !character_of(decision->battle, other)->object &&
           (!enemy || notices(decision, other)) && (!search->accepts || search->accepts(search, other));
}

static double preference(const Search *search, const Entity *other) {
    Context context = context_of(search->decision->entity, other);
    budget_charge(search->decision->battle, OPERATIONS_PER_STEP);
    return formula_evaluate(search->decision->battle, search->prefer, &context, 0);
}

/* Of the candidates that are preferred as much as `rank`. */
static Entity *most_threatening(const Search *search, double rank) {
    Entity *chosen = nullptr;
    double highest = 0;
    list_each (attacker, &search->decision->entity->attackers) {
        Entity *other = attacker->threat > highest ? entity_of(search->decision->battle, attacker->source) : nullptr;
        if (other && is_candidate(search, other) && (!search->prefer || preference(search, other) == rank)) {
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

static Entity *find_best(Search *search) {
    Battle *battle = search->decision->battle;
    Entity *entity = search->decision->entity, *chosen = nullptr;
    search->least_gap = -LIMIT_NUMBER;
    if (search->pick == PICK_SELF)
        return !search->accepts || search->accepts(search, entity) ? entity : nullptr;
    if (search->pick == PICK_THREAT && !search->prefer && (chosen = most_threatening(search, 0)))
        return chosen;
    Vec3 from = position_of(battle, entity);
    double highest = 0, lowest = 0, widest = 0;
    budget_charge(battle, battle->entities.count);
    list_each (slot, &battle->entities) {
        Entity *other = *slot;
        if (!is_candidate(search, other))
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

static Search search_for(Decision *decision, BotTarget pick) {
    const Formula *prefer = &decision->bot->prefer;
    return (Search){decision, pick, prefer->root && picks_enemies(pick) ? prefer : nullptr};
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
    if (!best || decision->best[priority->target].least_gap > priority->range)
        return nullptr;
    Search search = search_for(decision, priority->target);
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

/* False only if the priorities for this side all have conditions on the target, and it fails each of them. */
static bool is_worth_approaching(const Search *search, const Entity *other) {
    Battle *battle = search->decision->battle;
    const Entity *entity = search->decision->entity;
    bool worth = true;
    uint64_t latest = battle->random;
    list_each (priority, &search->decision->bot->priorities) {
        if (priority->target == PICK_SELF || picks_enemies(priority->target) != picks_enemies(search->pick))
            continue;
        budget_charge(battle, priority->depends_on_target * (size_t)OPERATIONS_PER_STEP);
        if ((worth = !priority->depends_on_target ||
                     (condition_holds(search, &priority->when, other) &&
                      skill_condition_holds(battle, entity, (SkillInput){priority->skill, .target = other->handle}))))
            break;
    }
    battle->random = latest;
    return worth;
}

Entity *bot_target_to_approach(Decision *decision) {
    Entity *best = best_of_kind(decision, decision->bot->approach);
    Search search = search_for(decision, decision->bot->approach);
    search.accepts = is_worth_approaching;
    search.rolls = decision->battle->random;
    Entity *better = !best || is_worth_approaching(&search, best) ? nullptr : find_best(&search);
    return better ? better : best;
}
