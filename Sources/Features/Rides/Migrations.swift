import KorzoAPI
import Store

// `ride_legs` and `ride_outlines` are the search index. Both are kept in the order of time, so that a day's rows lie
// together. Each leg has the box around itself, and the box around the rest of its route.
let createRides = Migration(
  "rides.1",
  """
  CREATE TABLE rides (
    id {int} PRIMARY KEY, driver {int} NOT NULL, series {int}, return_ride {int}, departs_at {int} NOT NULL,
    ending {text}, outline {text} NOT NULL, position {text}, seen_at {int}, plan {text} NOT NULL
  ) {strict};
  CREATE INDEX rides_by_driver ON rides (driver, departs_at, id);
  CREATE TABLE ride_legs (
    departs_at {int} NOT NULL, ride {int} NOT NULL, leg {int} NOT NULL,
    south {int} NOT NULL, north {int} NOT NULL, west {int} NOT NULL, east {int} NOT NULL,
    rest_south {int} NOT NULL, rest_north {int} NOT NULL, rest_west {int} NOT NULL, rest_east {int} NOT NULL,
    ride_departs_at {int} NOT NULL, PRIMARY KEY (departs_at, ride, leg)
  ) {keyed};
  CREATE TABLE ride_outlines (
    departs_at {int} NOT NULL, ride {int} NOT NULL, driver {int} NOT NULL, outline {text} NOT NULL,
    PRIMARY KEY (departs_at, ride)
  ) {keyed};
  CREATE TABLE bookings (
    id {int} PRIMARY KEY, ride {int} NOT NULL REFERENCES rides, driver {int} NOT NULL, booker {int} NOT NULL,
    departs_at {int} NOT NULL, stage {text} NOT NULL, delivery {int}, details {text} NOT NULL
  ) {strict};
  CREATE INDEX bookings_by_ride ON bookings (ride, id);
  CREATE INDEX bookings_by_booker ON bookings (booker, departs_at, id);
  CREATE INDEX bookings_by_driver ON bookings (driver, stage);
  CREATE INDEX bookings_by_delivery ON bookings (delivery, id);
  CREATE TABLE ride_alerts (
    id {int} PRIMARY KEY, person {int} NOT NULL, day_ends_at {int} NOT NULL, wish {text} NOT NULL, alert {text} NOT NULL
  ) {strict};
  CREATE INDEX ride_alerts_by_day ON ride_alerts (day_ends_at);
  CREATE INDEX ride_alerts_by_person ON ride_alerts (person);
  CREATE TABLE ride_blocks (person {int} NOT NULL, blocked {int} NOT NULL, PRIMARY KEY (person, blocked)) {keyed};
  CREATE INDEX ride_blocks_by_blocked ON ride_blocks (blocked);
  CREATE TABLE ride_reports (
    id {int} PRIMARY KEY, kind {text} NOT NULL, at {int} NOT NULL, reporter {int} NOT NULL, about {int} NOT NULL,
    booking {int} UNIQUE REFERENCES bookings, body {text}, reply {text}, is_open {int} NOT NULL
  ) {strict};
  CREATE INDEX ride_reports_by_state ON ride_reports (is_open, id);
  CREATE TABLE ride_rules (id {int} PRIMARY KEY, suggested_price {int} NOT NULL, highest_price {int}) {strict};
  """)

extension Ride.Status: StoredAs { package typealias Form = String }
extension Booking.Stage: StoredAs { package typealias Form = String }
extension RideReport.Kind: StoredAs { package typealias Form = String }

let markForgottenBookings = Migration(
  "rides.2",
  """
  ALTER TABLE bookings ADD COLUMN is_forgotten {int} NOT NULL DEFAULT 0;
  CREATE INDEX bookings_to_forget ON bookings (departs_at) WHERE is_forgotten = 0;
  CREATE INDEX rides_with_position ON rides (seen_at) WHERE position IS NOT NULL;
  """)

let indexReporters = Migration(
  "rides.3", "CREATE INDEX ride_reports_by_reporter ON ride_reports (reporter, id);")

// PostgreSQL keeps no table in its key's order, and would fetch each of a day's legs from a page of its own.
let indexLegBoxes = Migration(
  "rides.4",
  """
  CREATE INDEX ride_legs_by_box ON ride_legs
    (departs_at, south, north, west, east, rest_south, rest_north, rest_west, rest_east, ride_departs_at);
  """)
