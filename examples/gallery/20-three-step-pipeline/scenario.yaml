timeline:
  - at: 20s
    provider: {resource: bucket, ready: true, status: {atProvider: {url: "https://photos.example.org"}}}
