# One machine behind Caddy, which gets the certificate. Not yet run: see docs/operations.md.
name: socialgraph

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 2m # MongoDB is inside, and stops last.
    env_file: .env
    environment:
      SOCIALGRAPH_ALLOWED_HOSTS: ${DOMAIN:?put DOMAIN=graph.example.com in .env}
      SOCIALGRAPH_PUBLIC_URL: https://${DOMAIN}
      SOCIALGRAPH_HTTPS: "on"
      SOCIALGRAPH_PROXIES: "1"
    volumes:
      - home:/data

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to app:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  home:
  certificates:
