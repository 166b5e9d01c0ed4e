/* How a bot plays a character: its priorities and its goals. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"
#include "rules/formulas/inspection.h"

static BotPriority as_priority(PackValue value, const Character *character, const Bot *bot) {
    PackObject object = object_open(value);
    BotPriority priority = {.skill =
                                as_name(object_get(&object, &PRIORITY_KEYS.skill), &character->skill_names, "skill")};
    priority.target = as_choice_or(object_get(&object, &PRIORITY_KEYS.target), (int)bot->approach);
    priority.range = as_number_or(
        record_field(object_get(&object, &PRIORITY_KEYS.range), &priority, range, SCOPE_ENTITIES), LIMIT_NUMBER);
    priority.when = as_formula(object_get(&object, &PRIORITY_KEYS.when), SCOPE_RANDOM);
    priority.prefer = as_formula(object_get(&object, &PRIORITY_KEYS.prefer), SCOPE_ENTITIES);
    priority.aim = as_choice(object_get(&object, &PRIORITY_KEYS.aim));
    priority.cancels = as_bool(object_get(&object, &PRIORITY_KEYS.cancels));
    PackValue hold = object_get(&object, &PRIORITY_KEYS.hold);
    priority.hold = as_formula(hold, SCOPE_RANDOM);
    const Skill *skill = priority.skill < 0 ? nullptr : &character->skills.items[priority.skill];
    if (skill && hold.json && !skill->is_held)
        report_fault(hold, "the skill %s has no \"hold\"", skill->name);
    priority.depends_on_target =
        formula_reads_target(priority.when.root) || (skill && formula_reads_target(skill->when.root));
    priority.is_random = formula_is_random(priority.when.root);
    object_close(&object);
    return priority;
}

static BotGoal as_goal(PackValue value) {
    PackObject object = object_open(value);
    PackValue tag = object_get(&object, &GOAL_KEYS.tag), path = object_get(&object, &GOAL_KEYS.path);
    BotGoal goal = {.tag = as_tag(tag, TAG_TESTED | TAG_OF_ENTITY)};
    span_allocate(value.compiler, &goal.path, value_item_count(path));
    for (size_t i = 0; i < goal.path.count; i++)
        goal.path.items[i] = as_vector(value_item(path, i));
    if (!tag.json == !path.json)
        report_not_exactly_one(&object, "a goal", (KeySpec[]){GOAL_KEYS.tag, GOAL_KEYS.path}, 2);
    else if (path.json && goal.path.count == 0)
        report_fault(path, "must have at least one point");
    goal.when = as_formula(object_get(&object, &GOAL_KEYS.when), SCOPE_ENTITIES);
    goal.range = as_number(record_field(object_get(&object, &GOAL_KEYS.range), &goal, range, SCOPE_ENTITIES));
    goal.urgent = as_bool(object_get(&object, &GOAL_KEYS.urgent));
    object_close(&object);
    return goal;
}

Bot as_bot(PackValue value, const Character *character) {
    PackObject object = object_open(value);
    Bot bot = {.think_ms = value.json ? as_time(object_get(&object, &BOT_KEYS.think)) : 0};
    bot.switch_to = as_formula(object_get(&object, &BOT_KEYS.switch_), SCOPE_RANDOM);
    bot.approach = as_choice(object_get(&object, &BOT_KEYS.approach));
    PackValue keep_range = object_get(&object, &BOT_KEYS.keep_range), sight = object_get(&object, &BOT_KEYS.sight);
    bot.keep_range = as_number_or(record_field(keep_range, &bot, keep_range, SCOPE_ENTITIES), LIMIT_NUMBER);
    bot.walks = bot.keep_range < LIMIT_NUMBER || bot.fields.count > 0;
    bot.sight = as_number(record_field(sight, &bot, sight, SCOPE_ENTITIES));
    bot.has_sight = sight.json;
    bot.only = as_formula(object_get(&object, &BOT_KEYS.only), SCOPE_ENTITIES);
    bot.prefer = as_formula(object_get(&object, &BOT_KEYS.prefer), SCOPE_ENTITIES);
    PackValue goals = object_get(&object, &BOT_KEYS.goals), priorities = object_get(&object, &BOT_KEYS.priorities);
    span_allocate(value.compiler, &bot.goals, value_item_count(goals));
    for (size_t i = 0; i < bot.goals.count; i++)
        bot.goals.items[i] = as_goal(value_item(goals, i));
    span_allocate(value.compiler, &bot.priorities, value_item_count(priorities));
    for (size_t i = 0; i < bot.priorities.count; i++)
        bot.priorities.items[i] = as_priority(value_item(priorities, i), character, &bot);
    list_each (priority, &bot.priorities)
        bot.uses_toggles |= priority->skill >= 0 && character->skills.items[priority->skill].toggle >= 0;
    object_close(&object);
    return bot;
}
