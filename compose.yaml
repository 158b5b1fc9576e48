# A fixed name keeps the volume, and so the database, if this folder is renamed.
name: codebreaker

services:
  codebreaker:
    build: .
    env_file: .env
    environment:
      # This overrides .env, whose path would be outside the volume.
      CODEBREAKER_DATABASE: /data/codebreaker.db
    volumes:
      - data:/data
    # Discord resets the token of a bot that connects 1,000 times in a day. Docker's own delay does
    # not prevent that, so the bot counts its connections on the volume and waits before it starts:
    # a crash loop makes about 720 on its first day and 480 on each later one.
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file  # Docker and Podman both have this one
      options:
        max-size: 10m

volumes:
  data:
