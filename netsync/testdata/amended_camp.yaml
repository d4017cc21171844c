package: amended
amend:
  entities:
    Stash: {interest: always}
    Torch: {interest: owner}
