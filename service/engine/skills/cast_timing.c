#include "engine/skills/cast_timing.h"

#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/formula_fields.h"
#include "engine/entities/entity.h"

CastTiming *cast_timing_reset(Entity *entity, const SkillStep *step) {
    if (!entity->timing)
        entity->timing = g_new0(CastTiming, 1);
    entity->timing->step = *step;
    entity->timing->timeline.count = 0;
    return entity->timing;
}

void cast_timing_finish(CastTiming *timing) {
    list_sort(&timing->timeline, timeline_entry_compare);
    timing->step.timeline.items = timing->timeline.items;
    timing->step.timeline.count = timing->timeline.count;
    list_each (entry, &timing->timeline)
        timing->step.duration_ms = MAX(timing->step.duration_ms, entry->at_ms);
}

void cast_timing_free(CastTiming *timing) {
    if (timing)
        list_free(&timing->timeline);
    g_free(timing);
}

static int64_t at_speed(double time_ms, double speed) {
    return llround(MIN(time_ms / speed, LIMIT_DURATION_SECONDS * 1000.0));
}

static TimeWindow window_at_speed(TimeWindow window, double speed) {
    return window.to_ms < 0 ? window
                            : (TimeWindow){at_speed((double)window.from_ms, speed),
                                           at_speed((double)MAX(window.from_ms, window.to_ms), speed)};
}

static void add_entries(Battle *battle, CastTiming *timing, TimelineRule rule, const Context *context) {
    if (!fields_resolve(battle, rule.fields, &rule, context))
        return;
    for (int time = 0; time < rule.times; time++) {
        if (timing->timeline.count == LIMIT_TIMELINE) {
            chain_report_fault(battle, "too_many_timers", rule.action->place);
            return;
        }
        list_add(&timing->timeline,
                 (TimelineEntry){at_speed(rule.at_ms + time * rule.every_ms, timing->step.speed), rule.action});
    }
}

void cast_timing_resolve(Battle *battle, Entity *entity, const SkillStep *step) {
    CastTiming *timing = cast_timing_reset(entity, step);
    SkillStep *own = &timing->step;
    Context context = cast_context(battle, entity);
    fields_resolve(battle, step->fields, own, &context);
    own->duration_ms = at_speed((double)own->duration_ms, own->speed);
    own->combo_window = window_at_speed(own->combo_window, own->speed);
    own->cancel_window = window_at_speed(own->cancel_window, own->speed);
    list_each (rule, &step->timeline_rules)
        add_entries(battle, timing, *rule, &context);
    budget_charge(battle, timing->timeline.count * OPERATIONS_PER_ITEM);
    cast_timing_finish(timing);
}
