"""The league aggregate: members, seasons, tables, standings and ratings."""
