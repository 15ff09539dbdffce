"""The sealed archive: keys, envelopes, the Merkle log, the store, and verification."""
