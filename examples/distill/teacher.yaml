question: What does the traveller want?
labels:
  book_flight: to find or book a flight
  book_hotel: to find or book a place to stay
  car_rental: to rent a car
  carry_on: to know what may go in the cabin
  exchange_rate: to convert money
  flight_status: to know whether a booked flight is on time
  international_visa: to know whether a visa is needed
  lost_luggage: help with a missing bag
  plug_type: to know which plug or adapter fits
  timezone: to know a place's time zone
  translate: to say something in another language
  travel_alert: to know whether a place is safe
  travel_notification: to tell the bank about a trip
  travel_suggestion: ideas for what to see or do
  vaccines: to know which vaccinations are needed
agent: { type: openai, baseUrl: 'http://127.0.0.1:8080/v1', model: teacher }
limits: { requestsPerSecond: 5, concurrency: 4 }
