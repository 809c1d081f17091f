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
  - says: Another team gets the pods of its own plan
    vary: {payments: search, gold: silver, "100": "20"}
    reconciles:
      $last: {error: null, composed: {quota: {data: {pods: "20"}}}}
