site_name: Lemmary
site_description: Mathematics whose badges say only what was shown
docs_dir: content
theme:
  name: material
plugins:
  - lemmary:
      fail_on_error: !ENV [LEMMARY_FAIL_ON_ERROR, true]
