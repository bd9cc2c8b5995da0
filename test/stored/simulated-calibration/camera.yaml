image_width: 640
image_height: 480
camera_name: camera
camera_matrix:
  rows: 3
  cols: 3
  data: [559.804695, 0.000000, 320.228943, 0.000000, 559.899977, 240.310583, 0.000000, 0.000000, 1.000000]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [0.001945, -0.004481, 0.000367, 0.000374, 0.000000]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1.000000, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000, 0.000000, 0.000000, 1.000000]
projection_matrix:
  rows: 3
  cols: 4
  data: [559.804695, 0.000000, 320.228943, 0.000000, 0.000000, 559.899977, 240.310583, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000]
