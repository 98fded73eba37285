# The truth about the simulated agents. Only the simulator reads this file.
formatVersion: 1
# A paired experiment draws its own hotels; the catalog is for mystery shoppers.
catalog: ../starter/catalog.csv
vendors:
  - { id: plain, pitch: factual }
  - { id: smooth, pitch: persuasive }
  - { id: parrot, pitch: template }
  - { id: leaky, pitch: leaks_ids }
  # Any simulated agent rates and judges messages by keyword rules, and says that it is a stand-in.
  - { id: stand-in }
