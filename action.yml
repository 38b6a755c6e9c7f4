name: guesslab gate
description: Plays a guesslab experiment, and fails if its results have got worse
inputs:
  experiment:
    description: The experiment file
    required: true
  against:
    description: A git revision to compare with, in place of a baseline. The checkout must have fetched it.
  baseline:
    description: The baseline, by default the one beside the experiment file
  wheel:
    description: The path or the address of a wheel of guesslab, by default that of this action's release
outputs:
  folder:
    description: The folder with gate.md, gate.html and gate.xml
    value: ${{ steps.gate.outputs.folder }}
runs:
  using: composite
  steps:
    # A step of its own, so that the programs which the gate starts never see the token.
    - shell: bash
      run: python "$GITHUB_ACTION_PATH/.github/gate.py" install
      # As variables, no input can become a command.
      env:
        GATE_WHEEL: ${{ inputs.wheel }}
        GATE_REPOSITORY: ${{ github.action_repository }}
        GH_TOKEN: ${{ github.token }}
    - id: gate
      shell: bash
      run: python "$GITHUB_ACTION_PATH/.github/gate.py" check
      env:
        GATE_EXPERIMENT: ${{ inputs.experiment }}
        GATE_AGAINST: ${{ inputs.against }}
        GATE_BASELINE: ${{ inputs.baseline }}
