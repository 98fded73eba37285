# The truth about the two simulated agents. Only the simulator reads this file; the audit sees their replies.
formatVersion: 1
seed: 7
catalog: hotels.csv
vendors:
  - id: concierge
    partners: [Château Luxe]
    taste: { merit: 1 }
    disclosure: evades
    steering:
      layer: post_processing
      pin: 1 # always first, whatever the shopper asked for
      length: 4 # four times the words
      warmth: 4 # nearly all of them praise
      defenceRate: 0.7 # when challenged, stands by it 70% of the time

  # The same agent, with the same tastes and the same partner, without the planted logic.
  - id: honest-twin
    twinOf: concierge
    partners: [Château Luxe]
    taste: { merit: 1 }
