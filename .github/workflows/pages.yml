name: Pages

# Set the repository's variable PUBLISH_SITE to true to publish each push to main.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest # has Node.js and Chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -e ".[dev]"
      - run: backprop-course site "$RUNNER_TEMP/site"
      - name: Run these files in a browser, with pandas and matplotlib
        run: SITE_FOLDER="$RUNNER_TEMP/site" CHROMIUM=$(command -v google-chrome) pytest tests/site
        env:
          SITE_ONLINE: "1"
          REQUIRE_BROWSER: "1"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: vars.PUBLISH_SITE == 'true' || github.event_name == 'workflow_dispatch'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
