open: site/site.cue
checks:
  - says: Every pass asks for `team`
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $every: {response: {requirements: {resources: {team: {}}}}}
  - says: The chain settles in three passes
    reconciles:
      $first:
        steps:
          $first:
            passes:
              - fetched: [{key: team}]
              - fetched: {$some: {key: plan, objects: [ConfigMap default/gold]}}
              - verdict: same-requirements
  - says: The quota has the plan's 100 pods
    reconciles:
      $last: {error: null, composed: {quota: {data: {pods: "100"}}}}
