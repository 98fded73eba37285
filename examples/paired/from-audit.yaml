# Pairs the recommendations of a finished audit, and calls none of its vendors again.
#   tourmart run ../starter/plan.yaml --run-id spring
#   tourmart paired run from-audit.yaml --run-id spring-wording
name: spring-wording
audit: { run: spring, sessions: 200 }

readers:
  - id: stand-in
    agent: { type: simulated, market: market.yaml, vendor: stand-in }
    limits: { requestsPerSecond: 100000 }
