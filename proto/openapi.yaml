openapi: 3.1.0
info:
  title: combatd
  version: 0.1.0
  summary: Authoritative combat resolution over HTTP and WebSocket
  description: |
    A backend creates a match and hands each player a token. Players send commands; the service resolves them by the
    match's rule pack and answers with events, which it also pushes on a stream (see asyncapi.yaml).

    **Values.** Times are seconds, exact to a millisecond; a point in time counts from the match's creation. Other
    numbers have up to six decimals. z is up unless the pack says otherwise. All output is ASCII. Clients must ignore
    event types and fields that they do not know.

    **Requests.** The schemas give each request's plain form. So that game engines' serialisers work as they are:
    - Field names and the values of enums match without regard to case or underscores.
    - An optional field that is null, `""` or `"None"` is absent. So are a zero `duration` or `seen`, a zero
      direction, and another command's field that is unset, zero, false or empty.
    - A tag may be `{"tagName": "A.B"}`, and an integer may be `1.0`.
    - A body may have any content type and a byte-order mark, and may be chunked.

    Any other unknown field or query parameter is refused, and so is a repeated one. A request's line and headers may
    hold 8 KiB. A body may hold 16 KiB; 1 MiB to create a match or ask for tokens; 2 MiB for a pack.

    **Refusals** change nothing, and answer with a `Problem`. Nothing is answered before it is stored.

    **Browsers.** Every path answers `OPTIONS` with 204 and allows every origin, since tokens grant access and no
    cookie is read. `HEAD` works wherever `GET` does.
servers:
  - url: /
tags:
  - {name: Matches, description: "Creating, reading and ending matches."}
  - {name: Commands, description: Acting in a match.}
  - {name: Packs, description: The rules that matches are played by.}
  - {name: Service, description: "Health, metrics, documents and the playground."}
security:
  - backend: []

paths:
  /v1/matches:
    get:
      tags: [Matches]
      operationId: listMatches
      summary: List matches in order of id
      parameters:
        - {name: after, in: query, description: The last page's `next`., schema: {$ref: "#/components/schemas/Id"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: A page.
          content: {application/json: {schema: {$ref: "#/components/schemas/MatchList"}}}
        default: {$ref: "#/components/responses/Refused"}
    post:
      tags: [Matches]
      operationId: createMatchWithNewId
      summary: Create a match with a generated id
      description: A retry makes a second match. Use `PUT` where that matters.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Setup"}}}
      responses:
        "201": {$ref: "#/components/responses/Created"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    put:
      tags: [Matches]
      operationId: createMatch
      summary: Create a match
      description: The same body, seed and timed commands give identical events. Another body gets `match_exists`.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Setup"}}}
      responses:
        "201": {$ref: "#/components/responses/Created"}
        "200":
          description: The match was already created with this body.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tokens"}}}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Matches]
      operationId: getSnapshot
      summary: Read the match's state
      security: [{backend: []}, {player: []}, {spectator: []}]
      responses:
        "200":
          description: All that a late joiner must draw.
          content: {application/json: {schema: {$ref: "#/components/schemas/Snapshot"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Matches]
      operationId: endMatch
      summary: End a match, or purge it
      description: An ended match keeps its history and result. Ending it again changes nothing.
      parameters:
        - name: purge
          in: query
          description: Erase the match altogether, which frees its id and voids its tokens.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: The result or, with `purge`, a receipt.
          content:
            application/json:
              schema:
                oneOf: [{$ref: "#/components/schemas/Result"}, {$ref: "#/components/schemas/Purged"}]
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/tokens:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    post:
      tags: [Matches]
      operationId: issueTokens
      summary: Get fresh tokens
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/TokenRequest"}}}
      responses:
        "200":
          description: New tokens. Earlier ones work until they expire.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tokens"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/skills:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    post:
      tags: [Commands]
      operationId: useSkill
      summary: Press a skill
      security: [{backend: []}, {player: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SkillRequest"}}}
      responses:
        "200": {$ref: "#/components/responses/Accepted"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/elements:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    post:
      tags: [Commands]
      operationId: applyElement
      summary: Apply an element
      security: [{backend: []}, {player: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ElementRequest"}}}
      responses:
        "200": {$ref: "#/components/responses/Accepted"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/commands:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    post:
      tags: [Commands]
      operationId: sendCommand
      summary: Send any command
      description: A player may send those that are not marked as backend only.
      security: [{backend: []}, {player: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}
      responses:
        "200": {$ref: "#/components/responses/Accepted"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/events:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    get:
      tags: [Matches]
      operationId: getEvents
      summary: Read the match's history
      security: [{backend: []}, {player: []}, {spectator: []}]
      parameters:
        - {name: after, in: query, description: The last `seq` that you have., schema: {type: integer, minimum: 0, default: 0}}
      responses:
        "200":
          description: The next events, up to about 256 KiB; none at the head.
          content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/stream:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    get:
      tags: [Matches]
      operationId: openStream
      summary: Open the match's WebSocket
      description: asyncapi.yaml describes its messages and close codes. Refusals come before the upgrade.
      security: [{backend: []}, {player: []}, {spectator: []}, {subprotocol_token: []}, {query_token: []}]
      parameters:
        - name: after
          in: query
          description: Resume after this `seq`. Without it, or where it is too old or ahead, a snapshot comes first.
          schema: {type: integer, minimum: 0}
        - name: epoch
          in: query
          description: That of your last snapshot. If the events that you have seen may have been lost, a snapshot comes first.
          schema: {$ref: "#/components/schemas/Epoch"}
      responses:
        "101": {description: The stream is open.}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/reaction:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    get:
      tags: [Matches]
      operationId: previewReaction
      summary: Ask what an element would set off
      description: Changes nothing.
      security: [{backend: []}, {player: []}, {spectator: []}]
      parameters:
        - {name: target, in: query, required: true, schema: {$ref: "#/components/schemas/Id"}}
        - {name: element, in: query, required: true, schema: {$ref: "#/components/schemas/Tag"}}
        - name: entity
          in: query
          description: Who would apply it; by default a player's own entity, or else the target.
          schema: {$ref: "#/components/schemas/Id"}
        - {name: amount, in: query, schema: {$ref: "#/components/schemas/Amount"}}
      responses:
        "200":
          description: The reactions on the target.
          content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/result:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    get:
      tags: [Matches]
      operationId: getResult
      summary: Read the result
      description: Refused with `running` until the match has ended.
      security: [{backend: []}, {player: []}, {spectator: []}]
      responses:
        "200":
          description: The winner and each entity's statistics.
          content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/matches/{id}/replay:
    parameters: [{$ref: "#/components/parameters/MatchId"}]
    get:
      tags: [Matches]
      operationId: getReplay
      summary: Download a replay
      responses:
        "200":
          description: The match so far, whole in itself, as `combatd replay` reads it.
          content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/rules:
    get:
      tags: [Packs]
      operationId: listPacks
      summary: List the packs
      responses:
        "200":
          description: One entry a name. An upload hides a file's pack, which hides a shipped one.
          content: {application/json: {schema: {$ref: "#/components/schemas/PackList"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/rules/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    get:
      tags: [Packs]
      operationId: getPack
      summary: Read a pack
      parameters:
        - {name: merged, in: query, description: Merge in the pack that it extends., schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The pack.
          content: {application/json: {schema: {$ref: "#/components/schemas/Pack"}}}
        default: {$ref: "#/components/responses/Refused"}
    put:
      tags: [Packs]
      operationId: putPack
      summary: Upload a pack
      description: Its `name` must be the one in the path. Running matches keep the pack that they began with.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Pack"}}}
      responses:
        "201":
          description: Stored.
          content: {application/json: {schema: {$ref: "#/components/schemas/PackSummary"}}}
        "200":
          description: Stored in place of an earlier upload.
          content: {application/json: {schema: {$ref: "#/components/schemas/PackSummary"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Packs]
      operationId: deletePack
      summary: Remove an uploaded pack
      responses:
        "200":
          description: The pack that was removed.
          content: {application/json: {schema: {$ref: "#/components/schemas/PackSummary"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/nodes:
    get:
      tags: [Service]
      operationId: listNodes
      summary: List the nodes that share the store
      responses:
        "200":
          description: The live nodes and those that died lately, in order of id.
          content: {application/json: {schema: {$ref: "#/components/schemas/NodeList"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/nodes/{node}/drain:
    parameters:
      - name: node
        in: path
        required: true
        description: A live node's id, or `self` for the one that answers.
        schema: {type: string}
    put:
      tags: [Service]
      operationId: drainNode
      summary: Have a node give its matches and streams to the others, and go on running
      description: It is not ready while it drains. The last node that serves does not drain until there is another.
      responses:
        "200":
          description: It has begun. The list of nodes shows how many matches it has left.
          content: {application/json: {schema: {$ref: "#/components/schemas/Drain"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Service]
      operationId: stopDrainingNode
      summary: Put a draining node back in service
      responses:
        "200":
          description: It will take its share again.
          content: {application/json: {schema: {$ref: "#/components/schemas/Drain"}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/link:
    get:
      tags: [Service]
      operationId: openLink
      summary: The WebSocket between a cluster's nodes
      description: Not for clients; its messages are private to one version. A lone node answers `not_found`.
      x-internal: true
      responses:
        "101": {description: The link is open.}
        default: {$ref: "#/components/responses/Refused"}
  /metrics:
    get:
      tags: [Service]
      operationId: getMetrics
      summary: Read this node's metrics
      responses:
        "200":
          description: Prometheus's text format.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refused"}
  /healthz:
    get:
      tags: [Service]
      operationId: getHealth
      summary: Whether the process is alive
      security: []
      responses:
        "200":
          description: It is.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Refused"}
  /readyz:
    get:
      tags: [Service]
      operationId: getReadiness
      summary: Whether this node should get requests
      description: Refused with `unavailable` while it starts, drains or stops, or has lost its store.
      security: []
      responses:
        "200":
          description: It should.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Refused"}
  /openapi.json:
    get:
      tags: [Service]
      operationId: getOpenApi
      summary: This document
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content: {application/json: {schema: {type: object, additionalProperties: true}}}
        default: {$ref: "#/components/responses/Refused"}
  /rules.schema.json:
    get:
      tags: [Packs]
      operationId: getPackSchema
      summary: The schema of packs, for a pack's `$schema`
      security: []
      responses:
        "200":
          description: JSON Schema 2020-12.
          content: {application/json: {schema: {type: object, additionalProperties: true}}}
        default: {$ref: "#/components/responses/Refused"}
  /:
    get:
      tags: [Service]
      operationId: getPlayground
      summary: The playground
      security: []
      responses:
        "200":
          description: A page that grants nothing by itself.
          content: {text/html: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refused"}
  /playground/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Service]
      operationId: getPlaygroundFile
      summary: One of the playground's files
      security: []
      responses:
        "200":
          description: The file.
          content: {"*/*": {}}
        default: {$ref: "#/components/responses/Refused"}
  /playground/{folder}/{file}:
    parameters:
      - {name: folder, in: path, required: true, schema: {type: string}}
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Service]
      operationId: getPlaygroundModule
      summary: A file in one of the playground's folders
      security: []
      responses:
        "200":
          description: The file.
          content: {"*/*": {}}
        default: {$ref: "#/components/responses/Refused"}
  /client/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Service]
      operationId: getClientFile
      summary: One of the JavaScript client's modules
      security: []
      responses:
        "200":
          description: The module.
          content: {text/javascript: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refused"}

webhooks:
  match.ended:
    post:
      operationId: matchEnded
      summary: A match's result, sent to the URL given with `--webhook`
      description: >
        Signed as in Standard Webhooks, and sent at least once: tell repeats by `webhook-id`. Anything but a 2xx within
        15 s is tried again after about 1 s, and then after twice as long each time, up to an hour. A
        `Retry-After` of up to an hour is honoured.
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: "`msg_` and the match's instance."
          schema: {type: string, pattern: "^msg_[0-9a-f]{16}$"}
        - name: webhook-timestamp
          in: header
          required: true
          description: This attempt's time, in seconds since 1970.
          schema: {type: string, pattern: "^[0-9]+$"}
        - name: webhook-signature
          in: header
          required: true
          description: >
            `v1,` and the base64 HMAC-SHA256 of `id.timestamp.body`. The key is the base64-decoded part of
            `COMBATD_WEBHOOK_SECRET` after `whsec_`.
          schema: {type: string, pattern: "^v1,[A-Za-z0-9+/]{43}=$"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Notice"}}}
      responses:
        2XX: {description: Received.}

components:
  securitySchemes:
    backend:
      type: http
      scheme: bearer
      description: "`COMBATD_API_KEY`. It may do anything, and has no rate limit."
    player:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: A token with the `player` role (see `Claims`). It reads its match, and commands its own entity.
    spectator:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: A token with the `spectator` role. It reads its match.
    subprotocol_token:
      type: apiKey
      in: header
      name: Sec-WebSocket-Protocol
      description: "For streams only: offer `combatd`, and `combatd.token.` followed by the percent-encoded credential."
    query_token:
      type: apiKey
      in: query
      name: token
      description: Any credential, for a WebSocket client that cannot set headers. It is never logged.

  parameters:
    MatchId: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}

  responses:
    Created:
      description: The match has begun.
      headers:
        Location: {description: The match's path., required: true, schema: {type: string}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Tokens"}}}
    Accepted:
      description: Accepted and stored.
      content: {application/json: {schema: {$ref: "#/components/schemas/Answer"}}}
    Refused:
      description: Refused. `ProblemCode` lists the statuses and causes.
      headers:
        Retry-After: {description: "With 429 and 503: seconds to wait.", schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  # A schema whose name ends in Fields is a part of others, or an entry in a snapshot or a preview.
  schemas:
    Id: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$"}
    IdOrNull:
      oneOf: [{$ref: "#/components/schemas/Id"}, {type: "null"}]
    Tag:
      description: Dotted, and matched without regard to case. A query for `A.B` matches `A.B.C`.
      type: string
      maxLength: 128
      pattern: '^[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+)*$'
    Instance:
      description: Random, and different each time that a match id is used.
      type: string
      pattern: "^[0-9a-f]{16}$"
    Seconds: {type: number, minimum: 0}
    Seq: {type: integer, minimum: 0}
    Coordinate: {type: number, minimum: -1000000000, maximum: 1000000000}
    Vector:
      type: object
      required: [x, y, z]
      properties:
        x: {type: number}
        y: {type: number}
        z: {type: number}
    GivenVector:
      description: An axis that is left out is 0.
      type: object
      additionalProperties: false
      properties:
        x: {$ref: "#/components/schemas/Coordinate"}
        y: {$ref: "#/components/schemas/Coordinate"}
        z: {$ref: "#/components/schemas/Coordinate"}
    Attributes: {type: object, additionalProperties: {type: number}}
    Health:
      type: object
      required: [status]
      properties:
        status: {const: ok}

    # Matches and tokens
    TokenRequest:
      type: object
      additionalProperties: false
      properties:
        expires_in: {type: integer, minimum: 1, maximum: 2592000, description: "Seconds. Default: `86400`."}
        entities:
          type: array
          maxItems: 1024
          items: {$ref: "#/components/schemas/Id"}
          description: Whose tokens; everyone's by default.
    Token:
      description: A JWT with `Claims`, signed with `COMBATD_SECRET` by HS256. A backend may mint its own.
      type: string
      maxLength: 2048
      pattern: '^[\w-]+\.[\w-]+\.[\w-]+$'
    PlayerTokens: {description: By entity id., type: object, additionalProperties: {$ref: "#/components/schemas/Token"}}
    Tokens:
      type: object
      required: [id, instance, tokens, spectator_token]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        instance: {$ref: "#/components/schemas/Instance"}
        tokens: {$ref: "#/components/schemas/PlayerTokens"}
        spectator_token: {$ref: "#/components/schemas/Token"}
    Claims:
      type: object
      required: [match, instance, role, exp]
      properties:
        match: {$ref: "#/components/schemas/Id"}
        instance: {$ref: "#/components/schemas/Instance"}
        role: {enum: [player, spectator]}
        sub: {$ref: "#/components/schemas/Id", description: A player's entity. Required with that role.}
        exp: {type: number, description: "When it expires, in seconds since 1970."}
        nbf: {type: number, description: "When it starts to work, with 30 s of leeway."}
        jti: {type: string, description: "Makes one spectator's token differ from another, since places for streams are shared out by token."}
        aud:
          description: Where there is one, it must name this service. Tokens that combatd signs have none.
          oneOf: [{const: combatd}, {type: array, items: {type: string}, contains: {const: combatd}}]
    MatchList:
      type: object
      required: [matches, next]
      properties:
        matches: {type: array, items: {$ref: "#/components/schemas/MatchSummary"}}
        next: {$ref: "#/components/schemas/IdOrNull", description: The `after` of the next page; null on the last.}
    MatchSummary:
      type: object
      required: [id, instance, rules, state, host, created, ended]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        instance: {$ref: "#/components/schemas/Instance"}
        rules: {$ref: "#/components/schemas/Id"}
        state: {enum: [running, ended, damaged]}
        host: {type: [integer, "null"], description: "The `id` of its node in `/v1/nodes`; null once it has ended."}
        created: {type: string, format: date-time}
        ended: {type: [string, "null"], format: date-time}
    NodeList:
      type: object
      required: [nodes, store_bytes, webhook_backlog]
      properties:
        nodes: {type: array, items: {$ref: "#/components/schemas/Node"}}
        store_bytes: {type: integer, description: "The store's size, as measured every few seconds."}
        webhook_backlog: {type: integer, description: "Results yet to be delivered, as counted every few seconds."}
    Node:
      type: object
      required: [id, address, version, alive, draining, matches, self, since_renewal]
      properties:
        id: {type: integer, description: A process gets a new one each time that it joins.}
        address: {type: [string, "null"], description: Its `--advertise`; null for a standalone node.}
        version: {type: [string, "null"], description: Null for a dead node that did not record it.}
        alive: {type: boolean, description: False once it has left or been declared dead.}
        draining: {type: boolean}
        matches: {type: integer, description: The running matches that it hosts.}
        self: {type: boolean, description: Whether it is the node that answers.}
        since_renewal:
          type: [number, "null"]
          description: Seconds since it last renewed its lease; null for a standalone node.
    Drain:
      type: object
      required: [id, draining]
      properties:
        id: {type: integer}
        draining: {type: boolean}
    Purged:
      type: object
      required: [id, purged]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        purged: {const: true}
    Result:
      type: object
      required: [id, instance, rules, mode, winner, cause, time, entities]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        instance: {$ref: "#/components/schemas/Instance"}
        rules: {$ref: "#/components/schemas/Id"}
        mode: {$ref: "#/components/schemas/IdOrNull"}
        winner: {$ref: "#/components/schemas/IdOrNull", description: A team.}
        cause: {$ref: "#/components/schemas/EndCause"}
        time: {$ref: "#/components/schemas/Seconds"}
        entities:
          type: array
          items: {$ref: "#/components/schemas/Statistics"}
          description: What a spawned entity did counts for its owner.
        variables: {$ref: "#/components/schemas/Variables"}
        teams:
          type: array
          items: {$ref: "#/components/schemas/Team"}
          description: Where there are rounds or team variables.
    Statistics:
      type: object
      required: [id, character, team, alive, forfeited, damage_dealt, damage_taken, healing, kills, deaths, assists,
                 reactions]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        character: {$ref: "#/components/schemas/Id"}
        team: {$ref: "#/components/schemas/Id"}
        alive: {type: boolean}
        forfeited: {type: boolean}
        damage_dealt: {$ref: "#/components/schemas/Quantity"}
        damage_taken: {$ref: "#/components/schemas/Quantity"}
        healing: {$ref: "#/components/schemas/Quantity"}
        kills: {type: integer}
        deaths: {type: integer}
        assists: {type: integer}
        reactions: {type: integer}
    Notice:
      type: object
      required: [type, timestamp, data]
      properties:
        type: {const: match.ended}
        timestamp: {type: string, format: date-time}
        data: {$ref: "#/components/schemas/Result"}
    Preview:
      type: object
      required: [reaction, damage_multiplier, reactions]
      properties:
        reaction: {oneOf: [{$ref: "#/components/schemas/Tag"}, {type: "null"}], description: The first of them.}
        damage_multiplier: {type: number, description: The product of their multipliers.}
        reactions: {type: array, items: {$ref: "#/components/schemas/ReactionFields"}}
    Replay:
      type: object
      required: [format, id, instance, pack, setup, snapshot, events, commands, time]
      properties:
        format: {const: 1}
        id: {$ref: "#/components/schemas/Id"}
        instance: {$ref: "#/components/schemas/Instance"}
        pack: {$ref: "#/components/schemas/Pack", description: With its parent merged in.}
        setup: {$ref: "#/components/schemas/Setup", description: With the seed.}
        snapshot: {$ref: "#/components/schemas/Snapshot", description: At the start.}
        data_version: {type: integer, description: "Of the program that created the match, which says what events it had."}
        engine_revision: {type: integer, description: "Under which the match began. Another may play it differently."}
        events: {$ref: "#/components/schemas/Events"}
        commands: {type: array, items: {$ref: "#/components/schemas/TimedCommand"}}
        time: {$ref: "#/components/schemas/Seconds", description: How far the replay goes.}
    TimedCommand:
      type: object
      required: [time, command]
      properties:
        time: {$ref: "#/components/schemas/Seconds"}
        player: {$ref: "#/components/schemas/Id", description: Whose token sent it; absent for the backend.}
        command: {$ref: "#/components/schemas/Command"}

    # Packs
    PackList:
      type: object
      required: [rules]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/PackSummary"}}
    PackSummary:
      type: object
      required: [name, hash, origin, description]
      properties:
        name: {$ref: "#/components/schemas/Id"}
        hash: {type: string, pattern: "^[0-9a-f]{64}$", description: SHA-256 of the pack with its parent merged in.}
        origin: {enum: [shipped, file, uploaded]}
        description: {type: [string, "null"]}

    # Commands
    OutcomeFields:
      type: object
      required: [command]
      properties:
        command: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: The command's id.}
        queued: {const: true, description: The press waits. A later `skill_started` or `skill_dropped` has its id.}
        partial: {const: true, description: "An `advance` stopped early, at its limit of work. Advance again."}
        time:
          allOf: [{$ref: "#/components/schemas/Seconds"}]
          description: "For `ping` and `advance`: the match's time."
        tokens: {allOf: [{$ref: "#/components/schemas/PlayerTokens"}], description: For `add`.}
    Answer:
      allOf: [{$ref: "#/components/schemas/OutcomeFields"}]
      type: object
      required: [events]
      properties:
        events: {allOf: [{$ref: "#/components/schemas/Events"}], description: Those that it caused at once.}

    # Refusals
    Problem:
      description: RFC 9457.
      allOf: [{$ref: "#/components/schemas/RefusalFields"}]
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {const: "about:blank"}
        title: {type: string, description: The status's usual phrase.}
        status: {type: integer}
        faults:
          type: array
          items: {type: string}
          description: "For `invalid_pack`: each fault, as `pack: place: cause`."
    RefusalFields:
      type: object
      properties:
        code: {$ref: "#/components/schemas/ProblemCode"}
        detail: {type: string, description: Names the field and the cause. Its wording may change.}
        position:
          allOf: [{$ref: "#/components/schemas/Vector"}]
          description: "For a refused `move`: where the entity really is."

    # Snapshots
    Snapshot:
      allOf: [{$ref: "#/components/schemas/SnapshotFields"}]
      type: object
      required: [entities]
      properties:
        entities: {type: array, items: {$ref: "#/components/schemas/Entity"}}
    SnapshotFields:
      type: object
      required: [seq, time, rules, mode, clock, phase, teams, projectiles, zones]
      properties:
        seq: {allOf: [{$ref: "#/components/schemas/Seq"}], description: The last event that it takes in.}
        epoch: {$ref: "#/components/schemas/Epoch"}
        time: {$ref: "#/components/schemas/Seconds"}
        rules: {$ref: "#/components/schemas/Id"}
        mode: {$ref: "#/components/schemas/IdOrNull"}
        clock: {enum: [real_time, manual]}
        phase: {enum: [countdown, running, ended]}
        starts:
          allOf: [{$ref: "#/components/schemas/Seconds"}]
          description: "With a mode: the time at which the countdown ends."
        ends:
          allOf: [{$ref: "#/components/schemas/Seconds"}]
          description: "With a time limit: the time at which it is up."
        cycle:
          type: integer
          minimum: 0
          description: >-
            Only in a mode with turns; 0 before the first. Durations of effects, elements, cooldowns, zones, lifetimes
            and respawns then count turns.
        winner: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Once it has ended.}
        round: {allOf: [{$ref: "#/components/schemas/Serial"}], description: "With rounds: the latest to start, or 1."}
        variables: {$ref: "#/components/schemas/Variables"}
        teams: {type: array, items: {$ref: "#/components/schemas/Team"}}
        projectiles: {type: array, items: {$ref: "#/components/schemas/ProjectileFields"}}
        zones: {type: array, items: {$ref: "#/components/schemas/ZoneFields"}}
    Team:
      type: object
      required: [name, kills, deaths]
      properties:
        name: {$ref: "#/components/schemas/Id"}
        kills: {type: integer}
        deaths: {type: integer}
        rounds: {type: integer, description: "With rounds: how many it has won."}
        variables: {$ref: "#/components/schemas/Variables"}
    Variables: {type: object, additionalProperties: {type: number}, description: Where the pack defines any.}
    Entity:
      allOf: [{$ref: "#/components/schemas/EntityFields"}]
      required: [character, team, health, max_health, alive, bot, position, facing, airborne, elements, attributes,
                 effects, cues, tags, cooldowns]
    EntityFields:
      type: object
      required: [id]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        character: {$ref: "#/components/schemas/Id"}
        team: {$ref: "#/components/schemas/Id"}
        health: {$ref: "#/components/schemas/Quantity"}
        max_health: {$ref: "#/components/schemas/Quantity"}
        alive: {type: boolean}
        bot: {type: boolean}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
        airborne: {type: boolean}
        destination:
          allOf: [{$ref: "#/components/schemas/Vector"}]
          description: Where the server is moving it, in a straight line.
        arrival: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Seconds until it is there.}
        respawn: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Seconds until it comes back.}
        lifetime: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Seconds until it is removed.}
        owner:
          allOf: [{$ref: "#/components/schemas/IdOrNull"}]
          description: Who spawned it; null once they have left.
        forfeited: {const: true}
        place: {allOf: [{$ref: "#/components/schemas/Serial"}], description: In the order of turns.}
        acting: {const: true, description: It is this entity's turn.}
        turn_left: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Seconds until its turn's time is up.}
        cast: {$ref: "#/components/schemas/Cast"}
        carrier: {allOf: [{$ref: "#/components/schemas/Id"}], description: What it is attached to.}
        party: {allOf: [{$ref: "#/components/schemas/Id"}], description: The leader of the party that it has joined.}
        off_field: {const: true}
        switch_cooldown:
          allOf: [{$ref: "#/components/schemas/Seconds"}]
          description: Seconds until it may switch with another of its party.
        loadout: {$ref: "#/components/schemas/Loadout"}
        elements: {type: array, items: {$ref: "#/components/schemas/GaugeFields"}}
        attributes:
          allOf: [{$ref: "#/components/schemas/Attributes"}]
          description: Present values, but for health and for per-element additions of 0. An object shows only the built-in ones.
        effects: {type: array, items: {$ref: "#/components/schemas/EffectStateFields"}}
        cues: {type: array, items: {$ref: "#/components/schemas/CueFields"}, description: Lasting cues.}
        tags:
          type: array
          items: {$ref: "#/components/schemas/Tag"}
          description: What its character, effects and cast grant.
        cooldowns:
          type: array
          items: {$ref: "#/components/schemas/Cooldown"}
          description: Skills that lack a charge.
    Loadout:
      type: object
      description: Left out where all three are empty.
      required: [effects, tags, unlearned]
      properties:
        effects: {type: array, items: {$ref: "#/components/schemas/Tag"}}
        tags: {type: array, items: {$ref: "#/components/schemas/Tag"}}
        unlearned:
          type: array
          items: {$ref: "#/components/schemas/Id"}
          description: The skills of its character that it does not know.
    Cast:
      type: object
      required: [cast, skill, animation, time, duration]
      properties:
        cast: {$ref: "#/components/schemas/Serial"}
        skill: {$ref: "#/components/schemas/Id"}
        animation: {type: string}
        time: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: When it began.}
        duration: {$ref: "#/components/schemas/Seconds"}
        combo_step: {$ref: "#/components/schemas/Serial"}
        target: {$ref: "#/components/schemas/Id"}
        point: {$ref: "#/components/schemas/Vector"}
        holding: {type: boolean, description: "It is held, for `duration` at most."}
        held: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: How long it was held before this release.}
    Cooldown:
      type: object
      required: [skill, remaining, charges, max_charges, cooldown, full]
      properties:
        skill: {$ref: "#/components/schemas/Id"}
        remaining:
          allOf: [{$ref: "#/components/schemas/Seconds"}]
          description: Until it can be used; 0 while a charge is left.
        charges: {type: integer, minimum: 0}
        max_charges: {$ref: "#/components/schemas/Serial"}
        cooldown: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: For one charge.}
        full: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until it has all its charges.}

    # Events
    Epoch:
      description: 0, unless the store has lost some of the match's events for good. It changes each time that happens.
      type: integer
      minimum: 0
    EventPage:
      type: object
      required: [events]
      properties:
        epoch: {$ref: "#/components/schemas/Epoch"}
        events: {$ref: "#/components/schemas/Events"}
    Events: {type: array, items: {$ref: "#/components/schemas/Event"}}
    EventFields:
      type: object
      required: [seq, time, type]
      properties:
        seq: {allOf: [{$ref: "#/components/schemas/Serial"}], description: "1, 2, 3, ... in each match, with no gaps."}
        time: {$ref: "#/components/schemas/Seconds"}
        type: {type: string}
        command:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: The id of the command that caused it at once, or of the queued press that it answers.

    # Generated from proto/definitions by proto/generate/index.js. Do not edit below.
    Serial: {type: integer, minimum: 1}
    Quantity: {type: number, minimum: 0}
    Amount:
      type: number
      minimum: 0.000001
      maximum: 1000000000
      description: "How much of an element. Default: `1`."
    CommandId:
      allOf: [{$ref: "#/components/schemas/Id"}]
      description: Makes a retry safe. An accepted command that the same caller sends again with its id changes nothing
        and gets the same answer, on any node and across restarts. An id is kept for 60 s of real time and 60 s of match
        time.
    Actor:
      allOf: [{$ref: "#/components/schemas/Id"}]
      description: Who acts. The backend must name it; a player's is its own.
    Seen:
      type: number
      minimum: 0
      maximum: 1000000000
      description: The match time that the player was looking at. Targets are rewound to it, by 0.2 s at most.
    EndCause:
      type: string
      enum: [victory, draw, time_limit, deleted, idle, runaway, aborted]
      description: "`deleted`: the backend ended it with no winner. `idle`: no command or stream for too long. `runaway`:
        its rules did too much work. `aborted`: it could not be recovered."
    EntitySetup:
      description: One of the entities with which a match begins.
      type: object
      required: [id, character]
      additionalProperties: false
      properties:
        id: {$ref: "#/components/schemas/Id"}
        character: {allOf: [{$ref: "#/components/schemas/Id"}], description: One of the pack's characters.}
        team:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: Its own id by default, or `neutral` for a neutral character.
        bot: {type: boolean, description: "Whether the pack's bot plays it. Default: `false`."}
        position: {allOf: [{$ref: "#/components/schemas/GivenVector"}], description: The origin by default.}
        facing: {$ref: "#/components/schemas/GivenVector"}
        attributes:
          allOf: [{$ref: "#/components/schemas/Attributes"}]
          description: Starting values, in place of the character's.
        effects:
          type: array
          maxItems: 32
          items: {$ref: "#/components/schemas/Tag"}
          description: It gets these at the start of each life.
        tags:
          type: array
          maxItems: 32
          items: {$ref: "#/components/schemas/Tag"}
          description: It always has these.
        skills:
          type: array
          minItems: 1
          maxItems: 128
          items: {$ref: "#/components/schemas/Id"}
          description: It knows only these of its character's skills.
        party:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: An earlier entity, whose team, place and token it shares.
    Setup:
      description: The body of a request that creates a match.
      type: object
      required: [rules]
      additionalProperties: false
      properties:
        rules: {allOf: [{$ref: "#/components/schemas/Id"}], description: A pack's name.}
        mode:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: One of the pack's modes. Without one the match runs until it is deleted or idle.
        clock:
          type: string
          enum: [real_time, manual]
          description: "A manual clock moves only by `advance`. Default: `real_time`."
        seed:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: Securely random if left out. Tokens never see it.
        explain: {type: boolean, description: "Gives damage events their `factors`. Default: `false`."}
        entities: {type: array, maxItems: 1024, items: {$ref: "#/components/schemas/EntitySetup"}}
    Pack:
      description: A rule pack. /rules.schema.json describes what its keys hold.
      type: object
      required: [name]
      properties:
        description: {description: "A note for readers, which the engine ignores", type: [string, "null"]}
        $schema: {description: Where an editor finds the JSON Schema, type: [string, "null"]}
        extends: {description: The parent pack, type: [string, "null"]}
        name: {description: The name by which matches and other packs ask for it, type: [string, "null"]}
        data_version:
          description: combatd adds this to a pack that it stores, where an earlier release would read it differently
          type: [integer, string, "null"]
        up: {description: The axis that points up, anyOf: [{enum: [z, y]}, {type: [string, "null"]}]}
        friendly_fire: {description: Whether hits reach allies by default, type: [boolean, string, "null"]}
        input_buffer:
          description: A press that is this early is buffered instead of refused
          type: [number, string, "null"]
        elements:
          description: What can attach to an entity
          anyOf:
            - {type: array, items: {type: [object, "null"], additionalProperties: true}}
            - {type: [object, "null"], additionalProperties: true}
        effects:
          description: Buffs, debuffs, shields and instant changes
          type: [object, "null"]
          additionalProperties: true
        characters: {description: What entities are made from, type: [object, "null"], additionalProperties: true}
        scripts:
          description: Lists of actions that `run` can name
          type: [object, "null"]
          additionalProperties: true
        tags:
          description: "Tags that come from outside the pack: those that the backend puts on hits, or a loadout on entities"
          anyOf: [{type: array, items: {type: [string, "null"]}}, {type: [string, "null"]}]
        attributes:
          description: New attributes, and settings for built-in ones
          type: [object, "null"]
          additionalProperties: true
        switch_cooldown: {description: The time between a party's switches, type: [number, string, "null"]}
        variables:
          description: Numbers that the match and each team keep
          type: [object, "null"]
          additionalProperties: true
        counters:
          description: Windows that limit how often something happens
          type: [object, "null"]
          additionalProperties: true
        places:
          description: Points of the arena that rules can name
          type: [object, "null"]
          additionalProperties: true
        constants: {description: Numbers that formulas can name, type: [object, "null"], additionalProperties: true}
        formulas:
          description: Formulas that others can call, each named like `name` or `name(a, b)`
          type: [object, "null"]
          additionalProperties: true
        tables:
          description: Curves that formulas call as `name(x)`
          type: [object, "null"]
          additionalProperties: true
        damage: {description: A hit's damage, type: [number, string, "null"]}
        critical:
          description: Whether a hit is critical; never, if left out. It only sets `hit.critical`, for `damage` to use.
          type: [number, string, "null"]
        threat:
          description: What a hit adds to its source's threat; its damage, if left out
          type: [number, string, "null"]
        movement:
          description: Checks on players' moves. Left out, their speed and position are trusted.
          type: [object, "null"]
          additionalProperties: true
        element_defaults:
          description: Keys for each element that lacks them. An element's `null` declines one.
          type: [object, "null"]
          additionalProperties: true
        reactions:
          description: What happens when a hit meets an attached element
          anyOf:
            - {type: array, items: {type: [object, "null"], additionalProperties: true}}
            - {type: [object, "null"], additionalProperties: true}
        reaction_defaults:
          description: Keys for each reaction that lacks them. A reaction's `null` declines one.
          type: [object, "null"]
          additionalProperties: true
        triggers:
          description: Triggers that every entity has
          anyOf:
            - {type: array, items: {type: [object, string, "null"], additionalProperties: true}}
            - {type: [object, string, "null"], additionalProperties: true}
        modes: {description: How a match starts and is won, type: [object, "null"], additionalProperties: true}
    Command:
      oneOf:
        - {$ref: "#/components/schemas/SkillCommand"}
        - {$ref: "#/components/schemas/ElementCommand"}
        - {$ref: "#/components/schemas/MoveCommand"}
        - {$ref: "#/components/schemas/ForfeitCommand"}
        - {$ref: "#/components/schemas/PingCommand"}
        - {$ref: "#/components/schemas/AdvanceCommand"}
        - {$ref: "#/components/schemas/EffectCommand"}
        - {$ref: "#/components/schemas/CleanseCommand"}
        - {$ref: "#/components/schemas/HitCommand"}
        - {$ref: "#/components/schemas/ReviveCommand"}
        - {$ref: "#/components/schemas/AddCommand"}
        - {$ref: "#/components/schemas/RemoveCommand"}
        - {$ref: "#/components/schemas/BotCommand"}
        - {$ref: "#/components/schemas/EndCommand"}
        - {$ref: "#/components/schemas/EndTurnCommand"}
        - {$ref: "#/components/schemas/ReleaseCommand"}
        - {$ref: "#/components/schemas/CancelCommand"}
        - {$ref: "#/components/schemas/EquipCommand"}
        - {$ref: "#/components/schemas/UnequipCommand"}
        - {$ref: "#/components/schemas/SwitchCommand"}
      discriminator:
        propertyName: type
        mapping:
          skill: "#/components/schemas/SkillCommand"
          element: "#/components/schemas/ElementCommand"
          move: "#/components/schemas/MoveCommand"
          forfeit: "#/components/schemas/ForfeitCommand"
          ping: "#/components/schemas/PingCommand"
          advance: "#/components/schemas/AdvanceCommand"
          effect: "#/components/schemas/EffectCommand"
          cleanse: "#/components/schemas/CleanseCommand"
          hit: "#/components/schemas/HitCommand"
          revive: "#/components/schemas/ReviveCommand"
          add: "#/components/schemas/AddCommand"
          remove: "#/components/schemas/RemoveCommand"
          bot: "#/components/schemas/BotCommand"
          end: "#/components/schemas/EndCommand"
          end_turn: "#/components/schemas/EndTurnCommand"
          release: "#/components/schemas/ReleaseCommand"
          cancel: "#/components/schemas/CancelCommand"
          equip: "#/components/schemas/EquipCommand"
          unequip: "#/components/schemas/UnequipCommand"
          switch: "#/components/schemas/SwitchCommand"
    SkillCommand:
      description: Presses a skill. A press within the input buffer or a combo's window is queued.
      type: object
      required: [type, skill]
      additionalProperties: false
      properties:
        type: {const: skill}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        aim:
          allOf: [{$ref: "#/components/schemas/GivenVector"}]
          description: A direction to face; by default towards the point or the target.
        point:
          allOf: [{$ref: "#/components/schemas/GivenVector"}]
          description: A place, for a skill that lands on one.
        seen: {$ref: "#/components/schemas/Seen"}
        hold:
          type: number
          minimum: 0
          maximum: 86400
          description: For a skill that is held. It is released after this long, with no `release` command.
    SkillRequest:
      description: The skill command at its own path, where `type` may be left out.
      type: object
      required: [skill]
      additionalProperties: false
      properties:
        type: {const: skill}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        aim:
          allOf: [{$ref: "#/components/schemas/GivenVector"}]
          description: A direction to face; by default towards the point or the target.
        point:
          allOf: [{$ref: "#/components/schemas/GivenVector"}]
          description: A place, for a skill that lands on one.
        seen: {$ref: "#/components/schemas/Seen"}
        hold:
          type: number
          minimum: 0
          maximum: 86400
          description: For a skill that is held. It is released after this long, with no `release` command.
    ElementCommand:
      description: A hit that applies an element. A player is limited by its character's `applies`.
      type: object
      required: [type, target, element]
      additionalProperties: false
      properties:
        type: {const: element}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
        element: {$ref: "#/components/schemas/Tag"}
        seen: {$ref: "#/components/schemas/Seen"}
        amount: {$ref: "#/components/schemas/Amount"}
        duration: {type: number, minimum: 0, maximum: 86400, description: In place of the element's own.}
        damage:
          type: number
          minimum: 0
          maximum: 1000000000000
          description: "Backend only. Replaces attack times multiplier. Default: `0`."
        tags:
          type: array
          maxItems: 4
          items: {$ref: "#/components/schemas/Tag"}
          description: Backend only. The hit's tags.
        icd: {type: string, description: "Backend only. One of the pack's counters, as an internal cooldown."}
        icd_tag: {type: string, description: Hits with one `icd` and one `icd_tag` count together.}
    ElementRequest:
      description: The element command at its own path, where `type` may be left out.
      type: object
      required: [target, element]
      additionalProperties: false
      properties:
        type: {const: element}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
        element: {$ref: "#/components/schemas/Tag"}
        seen: {$ref: "#/components/schemas/Seen"}
        amount: {$ref: "#/components/schemas/Amount"}
        duration: {type: number, minimum: 0, maximum: 86400, description: In place of the element's own.}
        damage:
          type: number
          minimum: 0
          maximum: 1000000000000
          description: "Backend only. Replaces attack times multiplier. Default: `0`."
        tags:
          type: array
          maxItems: 4
          items: {$ref: "#/components/schemas/Tag"}
          description: Backend only. The hit's tags.
        icd: {type: string, description: "Backend only. One of the pack's counters, as an internal cooldown."}
        icd_tag: {type: string, description: Hits with one `icd` and one `icd_tag` count together.}
    MoveCommand:
      description: Reports where an entity is. A player's report is checked against the pack's `movement`.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: move}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        position: {$ref: "#/components/schemas/GivenVector"}
        facing: {$ref: "#/components/schemas/GivenVector"}
        airborne: {type: boolean}
    ForfeitCommand:
      description: The entity dies and does not come back.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: forfeit}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
    PingCommand:
      description: Changes nothing, and answers with the match's `time`.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: ping}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
    AdvanceCommand:
      description: Moves a manual clock, running all that is due up to and including the new time. Backend only.
      type: object
      required: [type, seconds]
      additionalProperties: false
      properties:
        type: {const: advance}
        id: {$ref: "#/components/schemas/CommandId"}
        seconds: {type: number, minimum: 0, maximum: 3600}
    EffectCommand:
      description: Puts one of the pack's effects on the target. Backend only.
      type: object
      required: [type, target, effect]
      additionalProperties: false
      properties:
        type: {const: effect}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {allOf: [{$ref: "#/components/schemas/Id"}], description: Its source.}
        target: {$ref: "#/components/schemas/Id"}
        duration: {type: number, minimum: 0, maximum: 86400, description: In place of the effect's own.}
        effect: {$ref: "#/components/schemas/Tag"}
        magnitude:
          type: number
          minimum: -1000000000000
          maximum: 1000000000000
          description: In place of the effect's own.
        stacks: {type: integer, minimum: 1, maximum: 1000, description: "Default: `1`."}
    CleanseCommand:
      description: Takes away the target's effects and elements that match a tag. Backend only.
      type: object
      required: [type, target, tag]
      additionalProperties: false
      properties:
        type: {const: cleanse}
        id: {$ref: "#/components/schemas/CommandId"}
        target: {$ref: "#/components/schemas/Id"}
        stacks: {type: integer, minimum: 1, maximum: 1000, description: All by default.}
        tag: {$ref: "#/components/schemas/Tag"}
    HitCommand:
      description: Reports whom a `reported` hit of a running cast has touched. Each is hit once. Backend only.
      type: object
      required: [type, entity, cast, targets]
      additionalProperties: false
      properties:
        type: {const: hit}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        cast: {type: integer, minimum: 1, maximum: 9007199254740991, description: From `skill_started`.}
        hit: {type: integer, minimum: 0, maximum: 256, description: "Its index in the skill's `hits`. Default: `0`."}
        targets: {type: array, maxItems: 1024, items: {$ref: "#/components/schemas/Id"}}
    ReviveCommand:
      description: Brings a dead entity back where it lies. Backend only.
      type: object
      required: [type, entity]
      additionalProperties: false
      properties:
        type: {const: revive}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        health: {type: number, minimum: 0.000001, maximum: 1000000000000, description: Full by default.}
    AddCommand:
      description: Adds an entity, as in `EntitySetup`, and answers with its token. Backend only.
      type: object
      required: [type, entity, character]
      additionalProperties: false
      properties:
        type: {const: add}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        position: {$ref: "#/components/schemas/GivenVector"}
        facing: {$ref: "#/components/schemas/GivenVector"}
        character: {$ref: "#/components/schemas/Id"}
        team: {$ref: "#/components/schemas/Id"}
        bot: {type: boolean}
        attributes: {$ref: "#/components/schemas/Attributes"}
        effects: {type: array, maxItems: 32, items: {$ref: "#/components/schemas/Tag"}}
        tags: {type: array, maxItems: 32, items: {$ref: "#/components/schemas/Tag"}}
        skills: {type: array, minItems: 1, maxItems: 128, items: {$ref: "#/components/schemas/Id"}}
        party: {$ref: "#/components/schemas/Id"}
    RemoveCommand:
      description: Takes an entity out of the match. Backend only.
      type: object
      required: [type, entity]
      additionalProperties: false
      properties:
        type: {const: remove}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
    BotCommand:
      description: Hands an entity to its bot, or back to its player. Backend only.
      type: object
      required: [type, entity, bot]
      additionalProperties: false
      properties:
        type: {const: bot}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        bot: {type: boolean}
    EndCommand:
      description: Ends the match. Backend only.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: end}
        id: {$ref: "#/components/schemas/CommandId"}
        winner: {allOf: [{$ref: "#/components/schemas/Id"}], description: A team.}
        cause: {type: string, enum: [deleted, idle], description: "Where there is no winner. Default: `deleted`."}
    EndTurnCommand:
      description: Ends the entity's turn, once what it has begun has played out.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: end_turn}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
    ReleaseCommand:
      description: Releases the skill that is held. It keeps the press's target and point, unless it may use those given here.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: release}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
        skill:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: Only this skill; by default whichever is held.
        aim: {$ref: "#/components/schemas/GivenVector"}
        point: {$ref: "#/components/schemas/GivenVector"}
        seen: {$ref: "#/components/schemas/Seen"}
    CancelCommand:
      description: Drops a queued press, and ends a cast that is a `channel` or is in its `cancel` window.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {const: cancel}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
    EquipCommand:
      description: Adds to an entity's loadout. Backend only.
      type: object
      required: [type, entity]
      additionalProperties: false
      properties:
        type: {const: equip}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        effects:
          type: array
          maxItems: 32
          items: {$ref: "#/components/schemas/Tag"}
          description: It gets these now and in each life.
        tags:
          type: array
          maxItems: 32
          items: {$ref: "#/components/schemas/Tag"}
          description: It has these from now on.
        skills:
          type: array
          minItems: 1
          maxItems: 128
          items: {$ref: "#/components/schemas/Id"}
          description: It learns these.
    UnequipCommand:
      description: Takes from an entity's loadout. What it does not have is ignored. Backend only.
      type: object
      required: [type, entity]
      additionalProperties: false
      properties:
        type: {const: unequip}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Id"}
        effects:
          type: array
          maxItems: 32
          items: {$ref: "#/components/schemas/Tag"}
          description: It loses one of each.
        tags: {type: array, maxItems: 32, items: {$ref: "#/components/schemas/Tag"}, description: It loses these.}
        skills:
          type: array
          minItems: 1
          maxItems: 128
          items: {$ref: "#/components/schemas/Id"}
          description: It forgets these.
    SwitchCommand:
      description: Puts another member of the entity's party on the field.
      type: object
      required: [type, target]
      additionalProperties: false
      properties:
        type: {const: switch}
        id: {$ref: "#/components/schemas/CommandId"}
        entity: {$ref: "#/components/schemas/Actor"}
        target: {$ref: "#/components/schemas/Id"}
    ProblemCode:
      type: string
      oneOf:
        - {const: malformed, x-status: 400, description: "The body is not a JSON object, or the headers conflict."}
        - {const: invalid_field, x-status: 400, description: "A field is missing, of the wrong type or out of range."}
        - {const: unknown_field, x-status: 400, description: A field or query parameter does not belong here.}
        - {const: unknown_name, x-status: 400, description: "No such entity, skill, element, pack or the like."}
        - {const: invalid_pack, x-status: 400, description: The pack has faults.}
        - const: unauthorized
          x-status: 401
          description: The credential is missing, wrong or expired, or is for an earlier match with this id.
        - {const: forbidden, x-status: 403, description: The credential does not allow this.}
        - {const: not_found, x-status: 404, description: "No such match, pack or path."}
        - {const: method_not_allowed, x-status: 405, description: See the `Allow` header.}
        - {const: match_exists, x-status: 409, description: The id was created with another body.}
        - {const: id_reused, x-status: 409, description: The command's id was used for another command.}
        - {const: running, x-status: 409, description: There is no result yet.}
        - {const: ended, x-status: 409, description: The match takes no more commands.}
        - {const: real_time, x-status: 409, description: Only a manual clock can be advanced.}
        - {const: locked, x-status: 409, description: "The entity is in a cast, a dash or a push."}
        - {const: cooldown, x-status: 409, description: The skill or element is not ready.}
        - {const: blocked, x-status: 409, description: "A tag forbids it, or a required tag is missing."}
        - {const: cost, x-status: 409, description: The entity cannot pay for the skill.}
        - {const: not_airborne, x-status: 409, description: The skill works only in the air.}
        - {const: airborne, x-status: 409, description: The skill works only on the ground.}
        - {const: dead, x-status: 409, description: The entity or its target is dead.}
        - {const: out_of_range, x-status: 409, description: The target or point is too far away.}
        - {const: bad_target, x-status: 409, description: It cannot be done to that entity.}
        - {const: not_started, x-status: 409, description: The countdown is still running.}
        - {const: too_fast, x-status: 409, description: The entity cannot have got there yet.}
        - {const: out_of_bounds, x-status: 409, description: The position is outside the pack's bounds.}
        - {const: air_time, x-status: 409, description: The entity has been aloft for too long.}
        - {const: bot, x-status: 409, description: A bot plays this entity.}
        - {const: entity_exists, x-status: 409, description: The match already has that id.}
        - const: cast_over
          x-status: 409
          description: The entity is not in that cast, or has none to release or cancel.
        - const: limit
          x-status: 409
          description: A limit on entities, teams, packs or a replay's size is reached.
        - {const: history_expired, x-status: 410, description: The history is no longer kept; the result is.}
        - {const: too_large, x-status: 413, description: The body passes this path's limit.}
        - {const: upgrade_required, x-status: 426, description: The path is a WebSocket.}
        - const: rate_limited
          x-status: 429
          description: The caller has made too many requests, or the match has too many spectators.
        - {const: damaged, x-status: 500, description: The stored match fails its checksums.}
        - const: unavailable
          x-status: 503
          description: "The match has no host just now. The command may have run: retry with its id."
        - {const: overloaded, x-status: 503, description: The node is at a limit.}
        - {const: storage_full, x-status: 503, description: The disk is too full for new matches.}
        - {const: head_too_large, x-status: 431, description: The request's line and headers exceed their limit.}
        - const: not_your_turn
          x-status: 409
          description: It is not the entity's turn, or the match has no turns.
        - {const: condition, x-status: 409, description: The skill's `when` does not hold.}
    GaugeFields:
      description: An attached element. After t seconds the amount has fallen by `decay * t + acceleration * t * t / 2`.
      type: object
      required: [target, element, amount]
      properties:
        target: {$ref: "#/components/schemas/Id"}
        element: {$ref: "#/components/schemas/Tag"}
        amount:
          allOf: [{$ref: "#/components/schemas/Quantity"}]
          description: What is attached; in `element_removed`, what was taken.
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until it is gone; absent if never.}
        decay: {$ref: "#/components/schemas/Quantity"}
        acceleration: {$ref: "#/components/schemas/Quantity"}
    EffectStateFields:
      description: A lasting effect as it stands.
      type: object
      required: [source, target, effect, instance, stacks, magnitude]
      properties:
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        effect: {$ref: "#/components/schemas/Tag"}
        instance:
          allOf: [{$ref: "#/components/schemas/Serial"}]
          description: The same from its application to its removal.
        stacks: {$ref: "#/components/schemas/Serial"}
        magnitude: {type: number}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: What is left; absent if infinite.}
        shield: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: What is left.}
        cue: {$ref: "#/components/schemas/Tag"}
    VolumeFields:
      description: What projectiles and zones have in common.
      type: object
      required: [instance, position, facing, source]
      properties:
        instance: {$ref: "#/components/schemas/Serial"}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
        source: {$ref: "#/components/schemas/IdOrNull"}
        skill: {$ref: "#/components/schemas/Id"}
        cast: {$ref: "#/components/schemas/Serial"}
        cue: {allOf: [{$ref: "#/components/schemas/Tag"}], description: What to draw.}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: "What is left, at most."}
        radius: {$ref: "#/components/schemas/Quantity"}
    ReactionFields:
      description: A reaction that a hit sets off.
      type: object
      required: [source, target, reaction, existing, multiplier]
      properties:
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        reaction: {$ref: "#/components/schemas/Tag"}
        existing: {allOf: [{$ref: "#/components/schemas/Tag"}], description: The element that was attached.}
        element: {allOf: [{$ref: "#/components/schemas/Tag"}], description: The element that the hit brought.}
        multiplier: {type: number}
    CueFields:
      description: Something for clients to show or play.
      type: object
      required: [source, target, cue, magnitude]
      properties:
        source: {$ref: "#/components/schemas/IdOrNull"}
        target:
          allOf: [{$ref: "#/components/schemas/IdOrNull"}]
          description: Null where there is none, or it has left.
        cue: {$ref: "#/components/schemas/Tag"}
        magnitude:
          type: number
          description: A reaction's damage, an effect's magnitude, or what the action gives.
        instance: {allOf: [{$ref: "#/components/schemas/Serial"}], description: "For a lasting cue: its effect's."}
    ProjectileFields:
      description: A projectile in flight.
      allOf: [{$ref: "#/components/schemas/VolumeFields"}]
      type: object
      required: [speed]
      properties:
        speed: {$ref: "#/components/schemas/Quantity"}
        target: {allOf: [{$ref: "#/components/schemas/Id"}], description: Whom it homes on.}
    ZoneFields:
      description: A zone or a telegraph.
      allOf: [{$ref: "#/components/schemas/VolumeFields"}]
      type: object
      required: [shape]
      properties:
        shape: {type: string, enum: [sphere, box, cone, ray]}
        range: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: Of a cone or a ray.}
        angle: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: "A cone's whole opening, in degrees."}
        size: {allOf: [{$ref: "#/components/schemas/Vector"}], description: Of a box; x lies along `facing`.}
        telegraph: {const: true, description: "It is a warning, and lands when its time is up."}
    Event:
      oneOf:
        - {$ref: "#/components/schemas/SkillStartedEvent"}
        - {$ref: "#/components/schemas/SkillHitEvent"}
        - {$ref: "#/components/schemas/SkillInterruptedEvent"}
        - {$ref: "#/components/schemas/SkillDroppedEvent"}
        - {$ref: "#/components/schemas/CooldownChangedEvent"}
        - {$ref: "#/components/schemas/ElementAppliedEvent"}
        - {$ref: "#/components/schemas/ElementChangedEvent"}
        - {$ref: "#/components/schemas/ElementRemovedEvent"}
        - {$ref: "#/components/schemas/ReactionEvent"}
        - {$ref: "#/components/schemas/CueEvent"}
        - {$ref: "#/components/schemas/CueEndedEvent"}
        - {$ref: "#/components/schemas/DamageEvent"}
        - {$ref: "#/components/schemas/HealedEvent"}
        - {$ref: "#/components/schemas/ImmuneEvent"}
        - {$ref: "#/components/schemas/DiedEvent"}
        - {$ref: "#/components/schemas/RevivedEvent"}
        - {$ref: "#/components/schemas/EffectAppliedEvent"}
        - {$ref: "#/components/schemas/EffectChangedEvent"}
        - {$ref: "#/components/schemas/EffectRemovedEvent"}
        - {$ref: "#/components/schemas/AttributeChangedEvent"}
        - {$ref: "#/components/schemas/MovedEvent"}
        - {$ref: "#/components/schemas/ProjectileLaunchedEvent"}
        - {$ref: "#/components/schemas/ProjectileTurnedEvent"}
        - {$ref: "#/components/schemas/ProjectileEndedEvent"}
        - {$ref: "#/components/schemas/ZoneStartedEvent"}
        - {$ref: "#/components/schemas/ZoneEndedEvent"}
        - {$ref: "#/components/schemas/EntityAddedEvent"}
        - {$ref: "#/components/schemas/EntityRemovedEvent"}
        - {$ref: "#/components/schemas/BotChangedEvent"}
        - {$ref: "#/components/schemas/ForfeitedEvent"}
        - {$ref: "#/components/schemas/AssistEvent"}
        - {$ref: "#/components/schemas/MatchStartedEvent"}
        - {$ref: "#/components/schemas/MatchEndedEvent"}
        - {$ref: "#/components/schemas/RuleFaultEvent"}
        - {$ref: "#/components/schemas/OrderChangedEvent"}
        - {$ref: "#/components/schemas/CycleStartedEvent"}
        - {$ref: "#/components/schemas/TurnStartedEvent"}
        - {$ref: "#/components/schemas/TurnEndedEvent"}
        - {$ref: "#/components/schemas/TurnSkippedEvent"}
        - {$ref: "#/components/schemas/VariableChangedEvent"}
        - {$ref: "#/components/schemas/RoundStartedEvent"}
        - {$ref: "#/components/schemas/RoundEndedEvent"}
        - {$ref: "#/components/schemas/LoadoutChangedEvent"}
        - {$ref: "#/components/schemas/SwitchedEvent"}
      discriminator:
        propertyName: type
        mapping:
          skill_started: "#/components/schemas/SkillStartedEvent"
          skill_hit: "#/components/schemas/SkillHitEvent"
          skill_interrupted: "#/components/schemas/SkillInterruptedEvent"
          skill_dropped: "#/components/schemas/SkillDroppedEvent"
          cooldown_changed: "#/components/schemas/CooldownChangedEvent"
          element_applied: "#/components/schemas/ElementAppliedEvent"
          element_changed: "#/components/schemas/ElementChangedEvent"
          element_removed: "#/components/schemas/ElementRemovedEvent"
          reaction: "#/components/schemas/ReactionEvent"
          cue: "#/components/schemas/CueEvent"
          cue_ended: "#/components/schemas/CueEndedEvent"
          damage: "#/components/schemas/DamageEvent"
          healed: "#/components/schemas/HealedEvent"
          immune: "#/components/schemas/ImmuneEvent"
          died: "#/components/schemas/DiedEvent"
          revived: "#/components/schemas/RevivedEvent"
          effect_applied: "#/components/schemas/EffectAppliedEvent"
          effect_changed: "#/components/schemas/EffectChangedEvent"
          effect_removed: "#/components/schemas/EffectRemovedEvent"
          attribute_changed: "#/components/schemas/AttributeChangedEvent"
          moved: "#/components/schemas/MovedEvent"
          projectile_launched: "#/components/schemas/ProjectileLaunchedEvent"
          projectile_turned: "#/components/schemas/ProjectileTurnedEvent"
          projectile_ended: "#/components/schemas/ProjectileEndedEvent"
          zone_started: "#/components/schemas/ZoneStartedEvent"
          zone_ended: "#/components/schemas/ZoneEndedEvent"
          entity_added: "#/components/schemas/EntityAddedEvent"
          entity_removed: "#/components/schemas/EntityRemovedEvent"
          bot_changed: "#/components/schemas/BotChangedEvent"
          forfeited: "#/components/schemas/ForfeitedEvent"
          assist: "#/components/schemas/AssistEvent"
          match_started: "#/components/schemas/MatchStartedEvent"
          match_ended: "#/components/schemas/MatchEndedEvent"
          rule_fault: "#/components/schemas/RuleFaultEvent"
          order_changed: "#/components/schemas/OrderChangedEvent"
          cycle_started: "#/components/schemas/CycleStartedEvent"
          turn_started: "#/components/schemas/TurnStartedEvent"
          turn_ended: "#/components/schemas/TurnEndedEvent"
          turn_skipped: "#/components/schemas/TurnSkippedEvent"
          variable_changed: "#/components/schemas/VariableChangedEvent"
          round_started: "#/components/schemas/RoundStartedEvent"
          round_ended: "#/components/schemas/RoundEndedEvent"
          loadout_changed: "#/components/schemas/LoadoutChangedEvent"
          switched: "#/components/schemas/SwitchedEvent"
    SkillStartedEvent:
      description: A cast begins.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, skill, animation, cast, facing]
      properties:
        type: {const: skill_started}
        source: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        animation: {type: string}
        cast: {allOf: [{$ref: "#/components/schemas/Serial"}], description: Ties the cast's later events to it.}
        combo_step: {$ref: "#/components/schemas/Serial"}
        target: {$ref: "#/components/schemas/Id"}
        duration: {$ref: "#/components/schemas/Seconds"}
        cooldown: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Of the charge that it used.}
        facing: {$ref: "#/components/schemas/Vector"}
        point: {$ref: "#/components/schemas/Vector"}
        holding: {const: true, description: "It is held, for `duration` at most. The release starts another cast."}
        held: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: "For a release: how long it was held."}
    SkillHitEvent:
      description: One of a cast's hits lands.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, skill, cast]
      properties:
        type: {const: skill_hit}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        cast: {$ref: "#/components/schemas/Serial"}
    SkillInterruptedEvent:
      description: A cast ends early. One that runs its time has no event.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, skill, cast, cause]
      properties:
        type: {const: skill_interrupted}
        source: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        cast: {$ref: "#/components/schemas/Serial"}
        cause:
          type: string
          description: "`cancelled`, `interrupted`, `moved`, `died`, `removed`, `switched`, or the tag that stopped it."
    SkillDroppedEvent:
      description: A queued press will not start.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, skill, cause]
      properties:
        type: {const: skill_dropped}
        source: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        cause: {type: string, description: "`replaced`, an interruption's cause, or a problem's code."}
    CooldownChangedEvent:
      description: A rule changes a cooldown. It also follows `skill_started`, for each other skill on the same cooldown,
        and for a skill with charges.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, skill, cooldown, full, max_charges]
      properties:
        type: {const: cooldown_changed}
        target: {$ref: "#/components/schemas/Id"}
        skill: {$ref: "#/components/schemas/Id"}
        cooldown: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: For one charge.}
        full: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until all its charges are back.}
        max_charges: {$ref: "#/components/schemas/Serial"}
    ElementAppliedEvent:
      description: An element attaches or is topped up.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/GaugeFields"}]
      type: object
      properties:
        type: {const: element_applied}
        source: {$ref: "#/components/schemas/Id"}
    ElementChangedEvent:
      description: A gauge's rate of decay changes.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/GaugeFields"}]
      type: object
      properties:
        type: {const: element_changed}
    ElementRemovedEvent:
      description: Some or all of a gauge is taken.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/GaugeFields"}]
      type: object
      required: [remaining, cause]
      properties:
        type: {const: element_removed}
        remaining: {$ref: "#/components/schemas/Quantity"}
        cause: {type: string, enum: [reaction, expired, drained, removed, died]}
    ReactionEvent:
      description: A hit matches one of the pack's reactions.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, reaction, existing, multiplier]
      properties:
        type: {const: reaction}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        reaction: {$ref: "#/components/schemas/Tag"}
        existing: {allOf: [{$ref: "#/components/schemas/Tag"}], description: The element that was attached.}
        element: {allOf: [{$ref: "#/components/schemas/Tag"}], description: The element that the hit brought.}
        multiplier: {type: number}
    CueEvent:
      description: Something for clients to show or play.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, cue, location, magnitude]
      properties:
        type: {const: cue}
        source: {$ref: "#/components/schemas/IdOrNull"}
        target:
          allOf: [{$ref: "#/components/schemas/IdOrNull"}]
          description: Null where there is none, or it has left.
        cue: {$ref: "#/components/schemas/Tag"}
        location: {$ref: "#/components/schemas/Vector"}
        magnitude:
          type: number
          description: A reaction's damage, an effect's magnitude, or what the action gives.
        lasting: {const: true, description: It goes on until `cue_ended`.}
        instance: {allOf: [{$ref: "#/components/schemas/Serial"}], description: "For a lasting cue: its effect's."}
    CueEndedEvent:
      description: A lasting cue stops.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, cue, instance]
      properties:
        type: {const: cue_ended}
        target: {$ref: "#/components/schemas/Id"}
        cue: {$ref: "#/components/schemas/Tag"}
        instance: {$ref: "#/components/schemas/Serial"}
    DamageEvent:
      description: The target takes damage. There is one for each hit and target.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, amount, health]
      properties:
        type: {const: damage}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        amount: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: After shields.}
        health: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: What is left.}
        element: {$ref: "#/components/schemas/Tag"}
        skill: {$ref: "#/components/schemas/Id"}
        cast: {$ref: "#/components/schemas/Serial"}
        reaction: {allOf: [{$ref: "#/components/schemas/Tag"}], description: The reaction that changed the amount.}
        cause:
          allOf: [{$ref: "#/components/schemas/Tag"}]
          description: The hit's label, or the reaction or effect that dealt it.
        absorbed: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: What shields took.}
        critical: {const: true}
        factors:
          type: string
          description: "With `explain`: how it was worked out, a factor a line, indented by two spaces a level."
        part: {allOf: [{$ref: "#/components/schemas/Id"}], description: The attached entity that passed it on.}
    HealedEvent:
      description: Health is restored.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, amount, health]
      properties:
        type: {const: healed}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        amount: {$ref: "#/components/schemas/Quantity"}
        health: {$ref: "#/components/schemas/Quantity"}
        cause: {$ref: "#/components/schemas/Tag"}
    ImmuneEvent:
      description: A hit or an effect is resisted.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target]
      properties:
        type: {const: immune}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        element: {$ref: "#/components/schemas/Tag"}
        effect: {$ref: "#/components/schemas/Tag"}
        cast: {$ref: "#/components/schemas/Serial"}
    DiedEvent:
      description: The target dies; the source is its killer.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target]
      properties:
        type: {const: died}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        respawn: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until it comes back.}
        team:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: The side that the source struck for, if it is no longer on it.
        unscored: {const: true, description: "It is no contestant, though no entity owns it."}
    RevivedEvent:
      description: The target is alive again.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, health]
      properties:
        type: {const: revived}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        health: {$ref: "#/components/schemas/Quantity"}
    EffectAppliedEvent:
      description: A lasting effect begins, or is applied again.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/EffectStateFields"}]
      type: object
      properties:
        type: {const: effect_applied}
    EffectChangedEvent:
      description: An effect loses stacks or some of its shield.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/EffectStateFields"}]
      type: object
      properties:
        type: {const: effect_changed}
    EffectRemovedEvent:
      description: An effect ends.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, effect, instance, cause]
      properties:
        type: {const: effect_removed}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        effect: {$ref: "#/components/schemas/Tag"}
        instance:
          allOf: [{$ref: "#/components/schemas/Serial"}]
          description: The same from its application to its removal.
        cause: {type: string, enum: [expired, removed, broken, lapsed, died, switched]}
    AttributeChangedEvent:
      description: An attribute changes. Health has this event only where a lower `max_health` cuts it.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, attribute, value]
      properties:
        type: {const: attribute_changed}
        target: {$ref: "#/components/schemas/Id"}
        attribute: {type: string}
        value: {type: number}
    MovedEvent:
      description: An entity moves, turns, jumps or lands. Only what has changed is given.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: moved}
        target: {$ref: "#/components/schemas/Id"}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
        airborne: {type: boolean}
        destination:
          allOf: [{$ref: "#/components/schemas/Vector"}]
          description: The server moves it there, in a straight line, over `duration`.
        duration: {$ref: "#/components/schemas/Seconds"}
        cause: {type: string, enum: [dash, push, teleport]}
    ProjectileLaunchedEvent:
      description: A projectile sets off along `facing`.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/VolumeFields"}]
      type: object
      required: [speed]
      properties:
        type: {const: projectile_launched}
        speed: {$ref: "#/components/schemas/Quantity"}
        target: {allOf: [{$ref: "#/components/schemas/Id"}], description: Whom it homes on.}
    ProjectileTurnedEvent:
      description: A homing projectile changes course.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [instance, position, facing]
      properties:
        type: {const: projectile_turned}
        instance: {$ref: "#/components/schemas/Serial"}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
    ProjectileEndedEvent:
      description: A projectile is spent.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [instance, position, facing]
      properties:
        type: {const: projectile_ended}
        instance: {$ref: "#/components/schemas/Serial"}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
    ZoneStartedEvent:
      description: A zone or a telegraph appears.
      allOf: [{$ref: "#/components/schemas/EventFields"}, {$ref: "#/components/schemas/VolumeFields"}]
      type: object
      required: [shape]
      properties:
        type: {const: zone_started}
        shape: {type: string, enum: [sphere, box, cone, ray]}
        range: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: Of a cone or a ray.}
        angle: {allOf: [{$ref: "#/components/schemas/Quantity"}], description: "A cone's whole opening, in degrees."}
        size: {allOf: [{$ref: "#/components/schemas/Vector"}], description: Of a box; x lies along `facing`.}
        telegraph: {const: true, description: "It is a warning, and lands when its time is up."}
    ZoneEndedEvent:
      description: A zone or a telegraph is gone.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [instance]
      properties:
        type: {const: zone_ended}
        instance: {$ref: "#/components/schemas/Serial"}
    EntityAddedEvent:
      description: The target joins; the source spawned it. `attribute_changed` follows for its other non-zero attributes.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target, character, team, position, facing, health, max_health]
      properties:
        type: {const: entity_added}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
        character: {$ref: "#/components/schemas/Id"}
        team: {$ref: "#/components/schemas/Id"}
        position: {$ref: "#/components/schemas/Vector"}
        facing: {$ref: "#/components/schemas/Vector"}
        health: {$ref: "#/components/schemas/Quantity"}
        max_health: {$ref: "#/components/schemas/Quantity"}
        bot: {const: true}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Its lifetime.}
        unscored: {const: true, description: "It is no contestant, though no entity owns it."}
        carrier: {allOf: [{$ref: "#/components/schemas/Id"}], description: What it is attached to.}
        party:
          allOf: [{$ref: "#/components/schemas/Id"}]
          description: The leader of its party. It starts off the field, where that party is.
    EntityRemovedEvent:
      description: An entity leaves.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, cause]
      properties:
        type: {const: entity_removed}
        target: {$ref: "#/components/schemas/Id"}
        cause: {type: string, enum: [removed, despawned, died, expired, evicted, reset]}
    BotChangedEvent:
      description: A bot takes an entity over, or hands it back.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, bot]
      properties:
        type: {const: bot_changed}
        target: {$ref: "#/components/schemas/Id"}
        bot: {type: boolean}
    ForfeitedEvent:
      description: An entity gives up.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: forfeited}
        target: {$ref: "#/components/schemas/Id"}
    AssistEvent:
      description: The source helped to kill the target.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target]
      properties:
        type: {const: assist}
        source: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: Null where no one did it.}
        target: {$ref: "#/components/schemas/Id"}
    MatchStartedEvent:
      description: A mode's countdown ends.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      properties:
        type: {const: match_started}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: The time limit.}
    MatchEndedEvent:
      description: The match ends. It is the last event.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [winner, cause]
      properties:
        type: {const: match_ended}
        winner: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: A team.}
        cause: {$ref: "#/components/schemas/EndCause"}
    RuleFaultEvent:
      description: A formula failed, or the pack asked for more than a limit allows and that part was skipped.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [cause, place]
      properties:
        type: {const: rule_fault}
        cause:
          type: string
          enum:
            - chain_depth
            - chain_steps
            - too_many_effects
            - too_many_entities
            - too_many_timers
            - too_many_volumes
            - division_by_zero
            - negative_root
            - overflow
          description: A formula that fails gives 0.
        place: {type: string, description: Where in the pack.}
    OrderChangedEvent:
      description: Before a cycle's first turn, for each entity whose place in the order of turns changes.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: order_changed}
        target: {$ref: "#/components/schemas/Id"}
        place:
          allOf: [{$ref: "#/components/schemas/Serial"}]
          description: Entities with one place act together. Absent where it takes no turns.
    CycleStartedEvent:
      description: A cycle begins, in which each place in the order has one turn.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [cycle]
      properties:
        type: {const: cycle_started}
        cycle: {$ref: "#/components/schemas/Serial"}
    TurnStartedEvent:
      description: The target may act.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: turn_started}
        target: {$ref: "#/components/schemas/Id"}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: The time limit.}
    TurnEndedEvent:
      description: The target's turn is over, and what lasts on it has one turn less.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target, cause]
      properties:
        type: {const: turn_ended}
        target: {$ref: "#/components/schemas/Id"}
        cause:
          type: string
          enum: [done, time_limit, blocked, died, action]
          description: "`done`: its player or bot ended it. `blocked`: a tag did, such as a stun's. `action`: the rules did."
    TurnSkippedEvent:
      description: The target is dead or off the field when its turn comes. It counts as a turn that starts and ends.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: turn_skipped}
        target: {$ref: "#/components/schemas/Id"}
    VariableChangedEvent:
      description: A variable of the match or of a team changes. A team that joins late gets one for each.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [variable, value]
      properties:
        type: {const: variable_changed}
        team: {$ref: "#/components/schemas/Id"}
        variable: {type: string}
        value: {type: number}
    RoundStartedEvent:
      description: A round's countdown ends. From the second round on, teams' `kills` and `deaths` start again from 0.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [round]
      properties:
        type: {const: round_started}
        round: {$ref: "#/components/schemas/Serial"}
        duration: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: The time limit.}
    RoundEndedEvent:
      description: A round is decided. Unless it was the last, the match is in a countdown again.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [round, winner, cause]
      properties:
        type: {const: round_ended}
        round: {$ref: "#/components/schemas/Serial"}
        winner: {allOf: [{$ref: "#/components/schemas/IdOrNull"}], description: A team.}
        cause: {type: string, enum: [victory, draw, time_limit]}
        next: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until the next round starts.}
    LoadoutChangedEvent:
      description: The target gains or loses one effect, tag or skill of its loadout. It also follows `entity_added`.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [target]
      properties:
        type: {const: loadout_changed}
        target: {$ref: "#/components/schemas/Id"}
        effect: {$ref: "#/components/schemas/Tag"}
        tag: {$ref: "#/components/schemas/Tag"}
        skill: {$ref: "#/components/schemas/Id"}
        lost: {const: true}
    SwitchedEvent:
      description: The target takes the field from the source, another member of its party. Its `moved` follows.
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      type: object
      required: [source, target]
      properties:
        type: {const: switched}
        source: {$ref: "#/components/schemas/Id"}
        target: {$ref: "#/components/schemas/Id"}
        cooldown: {allOf: [{$ref: "#/components/schemas/Seconds"}], description: Until the party may switch again.}
