# Fields that events share with each other, or with snapshots and previews. README.md explains the keys.

Gauge:
  description: An attached element. After t seconds the amount has fallen by `decay * t + acceleration * t * t / 2`.
  fields:
    target: {type: id, required: true}
    element: {type: tag, required: true}
    amount: {type: Quantity, required: true, description: "What is attached; in `element_removed`, what was taken."}
    duration: {type: seconds, description: Until it is gone; absent if never.}
    decay: {type: Quantity}
    acceleration: {type: Quantity}

EffectState:
  description: A lasting effect as it stands.
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    effect: {type: tag, required: true}
    instance: {type: Serial, required: true, description: The same from its application to its removal.}
    stacks: {type: Serial, required: true}
    magnitude: {type: number, required: true}
    duration: {type: seconds, description: What is left; absent if infinite.}
    shield: {type: Quantity, description: What is left.}
    cue: {type: tag}

Volume:
  description: What projectiles and zones have in common.
  fields:
    instance: {type: Serial, required: true}
    position: {type: point, required: true}
    facing: {type: direction, required: true}
    source: {type: id, required: true, nullable: true}
    skill: {type: id}
    cast: {type: Serial}
    cue: {type: tag, description: What to draw.}
    duration: {type: seconds, description: "What is left, at most."}
    radius: {type: Quantity}

Reaction: {description: A reaction that a hit sets off., event: reaction}
Cue: {description: Something for clients to show or play., event: cue, without: [location, lasting]}
Projectile: {description: A projectile in flight., event: projectile_launched}
Zone: {description: A zone or a telegraph., event: zone_started}
