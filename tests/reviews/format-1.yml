# `lemmary review` writes this file, and keeps no comments.
version: 1
reviews:
- kind: audit
  verdict: pass
  by: Ada
  date: '2027-01-02'
  read:
    title: a30fcecfd7f6061d44d885d5bc5313d8
    statement: 945134841a728dd9c0ada07a0c95b060
    facts: cf1a3f24763ce5077efd4e507e59eea8
    proof: 39193b8daf3363200eceb5e6d63c373f
    links: acb8ea9a8f922d615a6ab5ec87d363ea
    definitions: 8ce32b8d67b102036cd677a5b1f1d9e4
    cites:
      lem-low: 4c33721e48d3ddbaedac15c65462b6d1
