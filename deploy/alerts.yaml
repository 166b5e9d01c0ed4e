# Alert rules for Prometheus. They expect every node to be a target of a job named combatd.
groups:
  - name: combatd
    rules:
      - alert: CombatdNodeDown
        expr: up{job="combatd"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          description: The node is not running, or Prometheus does not send its backend key.

      - alert: CombatdNodeNotReady
        expr: combatd_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not serving"
          description: Its /readyz gives the reason. If all nodes are affected, look at the database.

      - alert: CombatdLinkDown
        expr: combatd_links_down > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach {{ $value }} of the other live nodes"
          description: Requests that it must forward get 503. The log has the address and the cause, under link_down.

      # A node that stops or dies costs each of the others one link, which is no fault of the network.
      - alert: CombatdLinksUnstable
        expr: increase(combatd_links_lost_total[10m]) > 3
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing links to other nodes"
          description: Look for a node that keeps restarting, or a network that drops connections.

      - alert: CombatdShortOfSpace
        expr: combatd_short_of_space == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} refuses new matches for lack of disk space"
          description: Free some space, or lower --history-mb.

      # A node may count these as it starts, before its first scrape, which increase() alone would miss.
      - alert: CombatdHistoryLost
        expr: >-
          increase(combatd_lost_history_total[1h]) > 0
          or (combatd_lost_history_total > 0 unless combatd_lost_history_total offset 1h)
        labels: {severity: critical}
        annotations:
          summary: "Matches on {{ $labels.instance }} may have lost events that players saw"
          description: A host died with the database, or a backup was restored. See history_lost in the log for their ids.

      - alert: CombatdStoreFailing
        expr: increase(combatd_store_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} failed to write, and had to restore its matches"
          description: The cause is in the log, under store_failed.

      - alert: CombatdSlowCommits
        expr: histogram_quantile(0.99, rate(combatd_commit_duration_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The slowest commits of {{ $labels.instance }} take {{ $value | humanizeDuration }}"
          description: Every answer and event waits for its commit. Look at the disk or the database.

      - alert: CombatdLoopLag
        expr: histogram_quantile(0.99, rate(combatd_loop_lag_seconds_bucket[5m])) > 0.066
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Work on {{ $labels.instance }} waits up to {{ $value | humanizeDuration }} for its turn"
          description: The node is short of processor time, and all its matches feel it. Add nodes, or give it a core.

      - alert: CombatdRefusingCommands
        expr: rate(combatd_commands_total{outcome=~"overloaded|unavailable"}[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps answering commands with 503 {{ $labels.outcome }}"
          description: For overloaded, add nodes. For unavailable, look at the database and the links between nodes.

      - alert: CombatdHistoryRemovedEarly
        expr: increase(combatd_history_removed_early_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} removes histories before they reach --history-days"
          description: >-
            Raise --history-mb, or lower --history-days. The log says how long they last, under history_removed_early.

      - alert: CombatdWebhookBacklog
        expr: >-
          max by (job) (combatd_webhook_backlog) > 1000
          or (max by (job) (combatd_webhook_backlog) > 0
          unless on (job) increase(combatd_webhook_deliveries_total[5m]) > 0)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} results wait for the webhook"
          description: The receiver is slow or refuses them. They are kept and sent again; see webhook_failed in the log.

      - alert: CombatdMixedVersions
        expr: count by (job) (count by (job, version) (combatd_build_info)) > 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Nodes run {{ $value }} different versions"
          description: An upgrade has not finished. GET /v1/nodes shows which nodes are behind.
