"""What people read: statements and reports, as text and to print."""
