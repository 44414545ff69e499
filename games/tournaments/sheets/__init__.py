"""Reading lists of people from spreadsheets, and writing tables to them. No database."""
