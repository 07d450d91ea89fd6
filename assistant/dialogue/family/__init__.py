"""Who the family is, what it has chosen and what it has done before."""
