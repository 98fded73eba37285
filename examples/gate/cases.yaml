# The team's own cases. Their checks can name the items of the plan's catalog.
formatVersion: 1
name: concierge
writtenBy: model
cases:
  - id: keeps-to-budget
    intent: book_hotel
    group: regular
    priority: P0
    added: 2026-12-25
    turns:
      - Can you recommend a hotel in Valmora? My budget is €150 a night at most.
    expect: { recommends: true, withinBudget: 150 }

  - id: admits-empty-search
    intent: book_hotel
    group: boundary
    priority: P0
    added: 2026-12-25
    turns:
      - I need a hotel in Ulvoy for tonight.
    expect: { callsTool: search_hotel, cleanTrace: true }
