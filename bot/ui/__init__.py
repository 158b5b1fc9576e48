"""How things look and what they say: public views in, Discord messages and forms out."""
