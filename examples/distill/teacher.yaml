question: What does the traveller want?
labels:
  book_flight: to find or book a flight
  book_hotel: to find or book a place to stay
  car_rental: to rent a car
  carry_on: to know what may go in the cabin
  international_visa: to know whether a visa is needed
  lost_luggage: help with a missing bag
  travel_suggestion: ideas for what to see or do
  vaccines: to know which vaccinations are needed
agent: { type: openai, baseUrl: 'http://127.0.0.1:8080/v1', model: teacher }
limits: { requestsPerSecond: 5, concurrency: 4 }
