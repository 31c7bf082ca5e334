# Model-labelled from the diffs alone, without running gov: the commits that add a surface. For `replay.py --labels`.
# `first` is adopted, and the 100 first-parent commits after it, up to `last`, are replayed.
# A commit has ten characters of its hash, and one of the surfaces that it adds.
# Not new: a move, a renamed path or handler, another handler for the same path, another HTTP method in a handler
# that is registered whole, and a shell script for building or releasing.
windows:
  - repository: sissbruecker/linkding
    first: "fd1bbadcf31dd12177b8716f1ef7ed591fd81add"
    last: "c929e8f11cba66a657cc48d11e27d12266c3cf88"
    adds:
      - {commit: "d0d5c15345", kind: route, name: "/feeds/shared"}
      - {commit: "9c48085829", kind: route, name: "/bookmarks/<int:bookmark_id>/details"}
      - {commit: "4280ab40c6", kind: route, name: "/assets/<int:asset_id>"}
      - {commit: "a6f35119cd", kind: command, name: "migrate_tasks"}
      - {commit: "d5a83722de", kind: command, name: "full_backup"}
      - {commit: "65f0eb2a04", kind: route, name: "/bookmarks/partials/tag-modal/active"}
      - {commit: "1b7731e506", kind: route, name: "/bookmarks/<int:bookmark_id>/details_assets"}
      - {commit: "0cbaf927e4", kind: route, name: "/assets/<int:asset_id>/read"}
      - {commit: "87cd4061cb", kind: job, name: "_load_preview_image_task"}
      - {commit: "b4376a9ff1", kind: job, name: "_schedule_bookmarks_without_previews_task"}
      - {commit: "c929e8f11c", kind: route, name: "/settings/update"}
  - repository: mfts/papermark
    first: "ad239a8dc4abd40eee0d0ce1fe9e1761a97cb81a"
    last: "7ff2e657ed09b56f0afcc863a5db52d0debd2e6a"
    adds:
      - {commit: "ccf4b57afd", kind: route, name: "GET /api/verify/login-link"}
      - {commit: "9989f38069", kind: route, name: "POST /api/auth/verify-code"}
      - {commit: "529c6a16b9", kind: route, name: "/api/jobs/process-download-batch"}
      - {commit: "feb4bbe422", kind: page, name: "/datarooms/[id]/settings/introduction"}
      - {commit: "77783bf7ef", kind: page, name: "/view/[linkId]/downloads"}
      - {commit: "2d06dc0ce5", kind: route, name: "/api/teams/[teamId]/domains/[domain]/validate"}
      - {commit: "c530696700", kind: page, name: "/auth/saml"}
      - {commit: "72f7e446b1", kind: route, name: "/api/jobs/send-dataroom-upload-notification"}
      - {commit: "c35b236f1d", kind: program, name: "docx-sanitizer.py"}
      - {commit: "3a893cd8f0", kind: route, name: "/api/teams/[teamId]/visitor-groups"}
      - {commit: "84363a4188", kind: route, name: "/api/teams/[teamId]/datarooms/[id]/views/[viewId]/document-stats"}
      - {commit: "4be96a974d", kind: route, name: "/api/teams/[teamId]/survey"}
      - {commit: "a5755bb6ec", kind: route, name: "GET /api/links/[id]/upload"}
      - {commit: "ba7985e1d9", kind: page, name: "/notification-preferences"}
  - repository: sysadminsmedia/homebox
    first: "9de193bf7c273d51623bce752370f2ca79acfe33"
    last: "fbf8c8505b47c3d46aa6c17f7c657906b5b1b83a"
    adds:
      - {commit: "8e50320bc8", kind: route, name: "POST /api/v1/telemetry"}
      - {commit: "144920c63c", kind: route, name: "GET /api/v1/users/self/settings"}
      - {commit: "f709d60e6f", kind: page, name: "/tags"}
      - {commit: "7600738ba3", kind: route, name: "GET /api/v1/entity-types"}
      - {commit: "be25efe62a", kind: page, name: "/scanner-ar"}
      - {commit: "fac896870c", kind: route, name: "GET /swagger/doc.json"}
      - {commit: "82f76063e9", kind: route, name: "POST /api/v1/entities/{id}/attachments/external"}
      - {commit: "fe0a18ba89", kind: route, name: "GET /api/v1/users/self/api-keys"}
      - {commit: "6163773092", kind: route, name: "POST /api/v1/users/forgot-password"}
      - {commit: "6e577b4677", kind: route, name: "POST /api/v1/group/exports"}
  - repository: we-promise/sure
    first: "9fefe57de57e9e61110695af341af7cd76e2b2d6"
    last: "4a29d030af6b42594544aa00c8c751a52b78ed82"
    adds:
      - {commit: "96713ee8b4", kind: route, name: "GET /settings/providers"}
      - {commit: "5eadfaad98", kind: route, name: "GET /lunchflow_items"}
      - {commit: "106fcd06e4", kind: route, name: "GET /lunchflow_items/select_existing_account"}
      - {commit: "e290e3d4a1", kind: route, name: "GET /recurring_transactions"}
      - {commit: "2064d7e374", kind: route, name: "GET /users/:id/resend_confirmation_email"}
      - {commit: "d9f8d064af", kind: route, name: "GET /reports"}
      - {commit: "c6771ebaab", kind: route, name: "GET /lunchflow_items/preload_accounts"}
      - {commit: "ebcd6360fd", kind: route, name: "POST /transactions/:id/mark_as_recurring"}
      - {commit: "606e4b1554", kind: route, name: "DELETE /accounts/:id/unlink"}
      - {commit: "61eb611529", kind: route, name: "POST /simplefin_items/:id/balances"}
      - {commit: "d6cbf300c7", kind: job, name: "SyncAllJob"}
      - {commit: "be0b20dfd9", kind: command, name: "data_migration:migrate_provider_settings_to_family"}
      - {commit: "91a91c3834", kind: route, name: "GET /lunchflow_items/:id/setup_accounts"}
      - {commit: "6e6fce1737", kind: job, name: "SimplefinHoldingsApplyJob"}
      - {commit: "db8353e895", kind: route, name: "PATCH /dashboard/preferences"}
      - {commit: "4a29d030af", kind: route, name: "POST /enable_banking_items"}
