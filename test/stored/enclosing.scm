(use-modules (srfi srfi-1))

;; The list of results, for every choice of each (name in values) that passes the tests between.
(define-syntax cases
  (syntax-rules (in)
    ((_ result) (let ((value result)) (if value (list value) '())))
    ((_ (name in values) more ...) (append-map (lambda (name) (cases more ...)) values))
    ((_ test more ...) (if test (cases more ...) '()))))

(define initial-board
  '((x o none none o)
    (none x o x none)
    (o none x o x)))

(define first-player 'x)

(define (ordinary-moves player board)
  (append
   (cases (t in squares)
          (encloses? player 'straight board t)
          (vacant? board t)
          (turn-enclosed player 'any-way t (put-piece player t board)))
   (cases (f in squares) (t in squares)
          (slide? player 'diagonally-forward board f t)
          (within? 1 f t)
          (vacant? board t)
          (at-least? player board 4)
          (take-enclosed player 'straight t (move-piece player f t board)))
   (cases (t in squares)
          (slide? player 'sideways board '(1 2) t)
          (enemy? player board t)
          (move-piece player '(1 2) t board))
   (cases (t in squares)
          (slide? player 'sideways board '(1 3) t)
          (enemy? player board t)
          (move-piece player '(1 3) t board))
   (cases (f in squares) (o in squares)
          (step? player 'backward f o)
          (t in squares)
          (beyond? f o t)
          (occupied? board o)
          (vacant? board t)
          (jump-piece player f o t board))
   (cases (t in squares)
          (supported? board 'left t)
          (vacant? board t)
          (own? player board '(1 2))
          (at-most? player board 4)
          (put-piece player t board))
   (cases (t in squares)
          (supported? board 'left t)
          (vacant? board t)
          (own? player board '(1 3))
          (at-most? player board 4)
          (put-piece player t board))
   (cases (at-least? player board 9)
          (pass board))))

;; The next boards.
(define (legal-moves player board)
  (append
   (ordinary-moves player board)
   (cases (forced-pass player board))))

;; x-wins, o-wins, draw or #f. No move and no outcome is a draw.
(define (outcome mover board)
  (first-of
   (cases (outcome in outcomes)
          (p in players)
          (owns-outcome? p outcome)
          (has-more? p board)
          (has-no-move? mover board)
          outcome)))

;;; Background

;; Forward for x: down (toward the last row), up, right or left.
(define x-faces 'down)

(define players '(x o))

(define outcomes '(x-wins o-wins draw))

;; A square is (row column), both counted from 0.
(define squares
  (cases (row in (iota (length initial-board)))
         (column in (iota (length (car initial-board))))
         (list row column)))

(define (on-board? square)
  (and (< -1 (car square) (length initial-board))
       (< -1 (cadr square) (length (car initial-board)))))

;; What the square holds, or #f if it is off the board.
(define (piece-at board square)
  (and (on-board? square) (list-ref (list-ref board (car square)) (cadr square))))

(define (with-piece piece changed board)
  (map (lambda (pieces row)
         (map (lambda (old column) (if (member (list row column) changed) piece old))
              pieces
              (iota (length pieces))))
       board
       (iota (length board))))

(define (other-side player) (if (eq? player 'x) 'o 'x))

(define (owns-outcome? player result) (eq? result (if (eq? player 'x) 'x-wins 'o-wins)))

(define (own? player board square) (eq? (piece-at board square) player))

(define (enemy? player board square) (own? (other-side player) board square))

(define (vacant? board square) (eq? (piece-at board square) 'none))

(define (occupied? board square) (not (vacant? board square)))

;; The rows and columns that a step that way adds.
(define (way-stride way) (cdr (assq way '((down 1 0) (up -1 0) (right 0 1) (left 0 -1)))))

;; The next square that way has a piece, or there is none.
(define (supported? board way square) (not (vacant? board (map + square (way-stride way)))))

;; The stride of a step forward. The players face each other.
(define (heading player) (map (if (eq? player 'x) + -) (way-stride x-faces)))

;; How far a stride goes ahead, and how far to either side.
(define (as-seen-by player stride)
  (let ((forward (heading player)))
    (list (apply + (map * stride forward)) (abs (apply - (map * stride (reverse forward)))))))

(define (direction-leaps direction)
  (case direction
    ((forward) '((1 0)))
    ((backward) '((-1 0)))
    ((sideways) '((0 1)))
    ((diagonally-forward) '((1 1)))
    ((diagonally-backward) '((-1 1)))
    ((straight) '((1 0) (-1 0) (0 1)))
    ((diagonally) '((1 1) (-1 1)))
    ((any-way) '((1 0) (-1 0) (0 1) (1 1) (-1 1)))
    (else (error "no such direction:" direction))))

(define (direction-strides player direction)
  (cases (down in '(-1 0 1))
         (across in '(-1 0 1))
         (member (as-seen-by player (list down across)) (direction-leaps direction))
         (list down across)))

(define (step? player direction from to)
  (and (within? 1 from to) (member (as-seen-by player (map - to from)) (direction-leaps direction))))

;; The second square is some steps from the first, and those between are vacant.
(define (slide? player direction board from to)
  (let* ((offset (map - to from))
         (distance (apply max (map abs offset))))
    (and (positive? distance)
         (let ((stride (map (lambda (part) (/ part distance)) offset)))
           (and (member (as-seen-by player stride) (direction-leaps direction))
                (let glide ((here (map + from stride)))
                  (or (equal? here to) (and (vacant? board here) (glide (map + here stride))))))))))

(define (within? steps from to)
  (and (<= (abs (- (car to) (car from))) steps) (<= (abs (- (cadr to) (cadr from))) steps)))

;; The third square is as far past the second as that is past the first.
(define (beyond? from over to) (equal? (map - over from) (map - to over)))

;; The opponent's pieces that run from beside the square up to one of the player's.
(define (enclosed-squares player direction board square)
  (append-map (lambda (stride)
                (let walk ((here (map + square stride)) (run '()))
                  (cond ((enemy? player board here) (walk (map + here stride) (cons here run)))
                        ((own? player board here) run)
                        (else '()))))
              (direction-strides player direction)))

(define (encloses? player direction board square)
  (pair? (enclosed-squares player direction board square)))

(define (piece-count player board) (count (lambda (piece) (eq? piece player)) (concatenate board)))

(define (at-most? player board most) (<= (piece-count player board) most))

(define (at-least? player board least) (>= (piece-count player board) least))

(define (has-more? player board) (> (piece-count player board) (piece-count (other-side player) board)))

;; Each action gives the next board, or #f if it cannot be done.
(define (put-piece player to board) (with-piece player (list to) board))

(define (move-piece player from to board) (jump-piece player from from to board))

(define (jump-piece player from over to board)
  (and (own? player board from)
       (not (member to (list from over)))
       (put-piece player to (with-piece 'none (list from over) board))))

(define (pass board) board)

;; A pass, when only the opponent has a move that changes the board.
(define (forced-pass player board)
  (and (not (can-change? player board)) (can-change? (other-side player) board) board))

(define (can-change? player board)
  (any (lambda (next) (not (equal? next board))) (ordinary-moves player board)))

(define (turn-enclosed player direction square board)
  (and board (with-piece player (enclosed-squares player direction board square) board)))

(define (take-enclosed player direction square board)
  (and board (with-piece 'none (enclosed-squares player direction board square) board)))

(define (has-no-move? player board) (null? (legal-moves player board)))

(define (first-of . results) (any (lambda (some) (and (pair? some) (car some))) results))
